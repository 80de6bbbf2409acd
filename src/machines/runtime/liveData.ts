import { of, switchMap } from 'rxjs';
import { getUser } from '#api/endpoints/users';
import type { OpenSocket } from '#api/socket';
import { createEventsLink } from '#streams/eventsLink';
import type { Fleet } from '#streams/fleet';
import type { createFleetWatch, FleetWatch } from '#streams/fleetWatch';
import { createLatestValues, plainLatest } from '#streams/latestValues';
import { type Access, toReplyEvent } from '#streams/rest';
import { createTelemetry, type Telemetry } from '#streams/telemetry';
import { createWatchRegistry, type WatchRegistry } from '#streams/watchRegistry';
import { SILENCE_LIMIT_MS, socketMachine } from '../socket';
import type { Actor } from './actors';
import type { Core } from './core';

/** Above the minute to which browsers slow the timers of a hidden tab. */
const CLOCK_GAP_MS = 90_000;

export interface LiveData {
  socket: Actor<typeof socketMachine>;
  telemetry: Telemetry;
  watch: WatchRegistry['watch'];
  /** The one watch of the fleet. Its first user brings the code, which the sign-in page so does not load. */
  fleetWatch: (create: typeof createFleetWatch) => FleetWatch;
  /** Asks the server to say when the event log changes, and calls back when it does. */
  watchLog: (listener: () => void) => void;
  /** Reads the latest values of every watched car again, and those of the fleet if that read failed. */
  reread: () => void;
  unreadableFrames: () => number;
  clear: () => void;
}

interface LiveParts {
  openSocket: OpenSocket;
  url: string;
  access: Access;
  fleet: Fleet;
  onCatchUp: () => void;
  onUsersChanged: () => void;
  /** No uuids means that any car may have changed. */
  onCarsChanged: (uuids: readonly string[]) => void;
  onRevoked: (isBlocked: boolean) => void;
}

export function createLiveData(
  core: Core,
  { openSocket, url, access, fleet, ...parts }: LiveParts,
): LiveData {
  const { actors, rest, vault, clock, serverTime, page } = core;
  const telemetry = createTelemetry(clock, serverTime);
  let fleetWatch: FleetWatch | undefined;
  let onLog: (() => void) | undefined;
  let isPageVisible = true;
  const latest = createLatestValues(() => plainLatest(rest), telemetry, clock);
  const link = createEventsLink({
    openSocket,
    url,
    clock,
    onLog: () => onLog?.(),
    onPoint(point) {
      fleetWatch?.applyLive(point);
      if (registry.isWatched(point.car.uuid)) telemetry.applyLive(point);
    },
  });
  const { send } = link;
  const registry: WatchRegistry = createWatchRegistry({
    clock,
    send,
    readLatest: latest.read,
    isKept: (car) => fleetWatch?.isWatched(car) ?? false,
  });
  let pingedAt = 0;

  const doubt = (): void => socket.send({ type: 'DOUBTED', silenceMs: link.silence() });

  const socket: Actor<typeof socketMachine> = actors.create((effect) =>
    socketMachine.provide({
      actors: {
        connection: effect(() =>
          access.token$.pipe(
            switchMap((token) =>
              token.ok ? link.open(vault.reveal(token.reply)) : of({ type: 'CLOSED', wasClean: false }),
            ),
          ),
        ),
        readProfile: effect(() =>
          rest(getUser, { uuid: socket.getSnapshot().context.userUuid }).pipe(toReplyEvent(() => undefined)),
        ),
      },
      actions: {
        ping() {
          const gapMs = clock.now() - pingedAt;
          pingedAt = clock.now();
          link.send({ ping: {} });
          // After a late timer the last answer is old through no fault of the server.
          const isUnanswered = link.answersPings() && link.silence() > SILENCE_LIMIT_MS + gapMs;
          if (gapMs > CLOCK_GAP_MS || isUnanswered) doubt();
        },
        resubscribe() {
          pingedAt = clock.now();
          registry.renew();
          fleetWatch?.renew();
          if (onLog) send({ watchLog: {} });
        },
        catchUp: parts.onCatchUp,
        refreshUsers: parts.onUsersChanged,
        refreshCars: ({ event }) => parts.onCarsChanged(event.type === 'CARS_CHANGED' ? event.uuidArray : []),
        revokeSession: ({ event }) => parts.onRevoked(event.type === 'USER_CHANGED' && event.isBlocked),
      },
    }),
  );

  socket.start();
  page.networkReturned$.subscribe(() => socket.send({ type: 'NETWORK_RETURNED' }));
  page.isVisible$.subscribe((isVisible) => {
    telemetry.setVisible(isVisible);
    isPageVisible = isVisible;
    fleetWatch?.setVisible(isVisible);
    socket.send({ type: 'VISIBILITY_CHANGED', isVisible });
    if (isVisible && socket.getSnapshot().hasTag('live')) doubt();
  });

  return {
    socket,
    telemetry,
    watch: registry.watch,
    fleetWatch(create) {
      if (fleetWatch) return fleetWatch;
      fleetWatch = create({
        fleet,
        rest,
        exchange: core.bulkExchange,
        isCompact: core.isCompact,
        clock,
        serverTime,
        send,
        release: registry.release,
      });
      fleetWatch.setVisible(isPageVisible);
      return fleetWatch;
    },
    watchLog(listener) {
      onLog = listener;
      send({ watchLog: {} });
    },
    reread() {
      registry.renew();
      if (fleetWatch?.get().failure) fleetWatch.renew();
    },
    unreadableFrames: link.unreadableFrames,
    clear() {
      onLog = undefined;
      registry.clear();
      fleetWatch?.clear();
      latest.cancelAll();
      telemetry.clear();
    },
  };
}
