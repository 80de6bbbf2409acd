import type { Point } from '#api/entities/point';
import type { Exchange } from '#api/exchange';
import type { Failure } from '#api/failure';
import type { ClientFrame } from '#api/frames';
import { FAULT_KEYS, FLEET_KEYS } from '#domain/fleet/marks';
import type { CarRights } from '#domain/rights';
import { carsPerFrame } from './batches';
import { batched, type Clock, type ServerTime } from './clock';
import { compactLatest } from './compactLatest';
import type { Fleet } from './fleet';
import { FleetStates } from './fleetStates';
import { createLatestValues, plainLatest } from './latestValues';
import type { Rest } from './rest';
import { createStore, type Store } from './store';

const KEYS = [...FLEET_KEYS, ...FAULT_KEYS];
/** Each notice costs a pass over the fleet and a drawing of the map. */
const NOTICE_INTERVAL_MS = 400;
/** For the few rows on screen, which should look live. */
const ROW_NOTICE_INTERVAL_MS = 100;
/** A look at one car and back should not read the whole fleet again. */
const LINGER_MS = 60_000;

/** A new object after each notice. */
export interface FleetProgress {
  /** Every car that is listed so far has been read. */
  isRead: boolean;
  failure?: Failure;
}

type MaySee = (rights: CarRights | undefined) => boolean;

/** Follows a few keys of every car in the fleet store. */
export interface FleetWatch extends Store<FleetProgress> {
  states: FleetStates;
  /** Hears of changes sooner, for a view of one car. */
  subscribeRow: Store<unknown>['subscribe'];
  watch: (maySeeState: MaySee) => () => void;
  isWatched: (car: string) => boolean;
  applyLive: (point: Point) => void;
  /** Subscribes to everything again and rereads it, as a new connection needs. */
  renew: () => void;
  setVisible: (isVisible: boolean) => void;
  clear: () => void;
}

interface WatchParts {
  fleet: Fleet;
  rest: Rest;
  exchange?: Exchange;
  isCompact: () => boolean;
  clock: Clock;
  serverTime: ServerTime;
  send: (frame: ClientFrame) => void;
  release: (cars: readonly string[]) => void;
}

export function createFleetWatch({
  fleet,
  rest,
  exchange,
  isCompact,
  clock,
  serverTime,
  send,
  release,
}: WatchParts): FleetWatch {
  const states = new FleetStates();
  const progress = createStore<FleetProgress>({ isRead: false });
  /** By slot, the rights under which a car was asked for; null where the platform reports none. */
  let asked: (CarRights | null | undefined)[] = [];
  let maySee: MaySee | undefined;
  let unread = 0;
  let failure: Failure | undefined;
  let watchers = 0;
  let lingering: number | undefined;
  let isVisible = true;

  const rowNotices = createStore(undefined);
  const notifyRows = (): void => rowNotices.set(undefined);
  function notify(): void {
    progress.set({ isRead: Boolean(maySee) && unread === 0, failure });
    notifyRows();
  }
  const notifyAllSoon = batched(clock, NOTICE_INTERVAL_MS, () => isVisible && notify());
  const notifyRowsSoon = batched(clock, ROW_NOTICE_INTERVAL_MS, () => isVisible && notifyRows());
  function notifySoon(): void {
    notifyAllSoon();
    notifyRowsSoon();
  }
  const slotOf = (car: string): number => fleet.find(car)?.slot ?? -1;

  function beginRead(cars: readonly string[]): (points: readonly Point[], failed?: Failure) => void {
    const askedAt = states.beginRead();
    return (points, failed) => {
      const now = serverTime.now();
      const entries = new Map(points.map(({ car, state }) => [car.uuid, state]));
      for (const car of failed ? [] : cars) {
        const slot = slotOf(car);
        if (slot >= 0) states.merge(slot, entries.get(car) ?? [], now, askedAt);
      }
      failure ??= failed;
      unread -= cars.length;
      if (unread === 0) notify();
      else notifySoon();
    };
  }
  const latest = createLatestValues(
    () => (isCompact() ? compactLatest(rest) : plainLatest(rest, exchange)),
    { beginRead },
    clock,
  );

  function askForNewCars(): void {
    if (!maySee) return;
    const cars: string[] = [];
    for (const { uuid, slot, rights } of fleet.get()) {
      if (asked[slot] === (rights ?? null)) continue;
      // Nothing stays that was learnt under other rights.
      if (asked[slot] !== undefined) states.forget(slot);
      asked[slot] = rights ?? null;
      if (maySee(rights)) cars.push(uuid);
    }
    for (const carArray of carsPerFrame(cars)) send({ addSubArray: [{ carArray, keyArray: KEYS }] });
    unread += cars.length;
    latest.read(cars, KEYS);
    notify();
  }

  function renew(): void {
    latest.cancelAll();
    asked = [];
    unread = 0;
    failure = undefined;
    askForNewCars();
  }

  function clear(): void {
    if (lingering !== undefined) clock.clearTimeout(lingering);
    maySee = undefined;
    states.clear();
    renew();
    notify();
  }

  function stop(): void {
    clear();
    release(fleet.get().map(({ uuid }) => uuid));
  }

  fleet.subscribe(() => {
    if (fleet.get().length > 0) return askForNewCars();
    // An emptied store hands out its slots afresh.
    states.clear();
    renew();
  });

  return {
    states,
    get: progress.get,
    subscribe: progress.subscribe,
    subscribeRow: rowNotices.subscribe,
    renew,
    clear,
    watch(maySeeState) {
      if (lingering !== undefined) clock.clearTimeout(lingering);
      watchers += 1;
      maySee = maySeeState;
      askForNewCars();
      return () => {
        watchers -= 1;
        if (watchers === 0 && maySee) lingering = clock.setTimeout(stop, LINGER_MS);
      };
    },
    isWatched: (car) => asked[slotOf(car)] !== undefined,
    applyLive({ car, state }) {
      const slot = slotOf(car.uuid);
      if (asked[slot] === undefined) return;
      states.merge(slot, state, serverTime.now());
      notifySoon();
    },
    setVisible(value) {
      isVisible = value;
      if (isVisible) notify();
    },
  };
}
