import {
  defer,
  EMPTY,
  map,
  type Observable,
  of,
  race,
  repeat,
  startWith,
  Subject,
  type Subscription,
  switchMap,
} from 'rxjs';
import { type Failure, NO_REPLY, type Outcome } from '#api/failure';
import { ALERT_TYPES } from '#domain/alerts';
import { DAY_S, MINUTE_S, REPLY_TIMEOUT_MS } from '#domain/constants';
import { type Alert, alertEvents$, newestAlerts, withCars$ } from './alertReads';
import { after$, type Clock, type ServerTime } from './clock';
import type { Page } from './environment';
import type { Rest } from './rest';
import { createStore, type Store } from './store';

export const ALERT_POLL_MS = 15_000;
/** Between reads of the whole day, which catch late reports and lost rights, a poll asks only this far back. */
const RECENT_S = 5 * MINUTE_S;
/** A car's clock may be ahead of the server's. */
const AHEAD_S = 5 * MINUTE_S;

export interface AlertFeedState {
  /** Newest first. Absent until a poll has succeeded. */
  alerts?: readonly Alert[];
  /** Those that the last poll added. The first one adds none. */
  arrived: readonly Alert[];
  /** The day had more than the feed holds. */
  isCut: boolean;
  failure?: Failure;
}

export interface AlertFeed extends Store<AlertFeedState> {
  refresh: () => void;
}

interface DayRead {
  at: number;
  isCut: boolean;
}

interface Parts {
  rest: Rest;
  clock: Clock;
  serverTime: ServerTime;
  page: Page;
}

/** The last day's alerts, polled while watched and visible. Like telemetry, they bypass the journal. */
export function createAlertFeed({ rest, clock, serverTime, page }: Parts): AlertFeed {
  const state = createStore<AlertFeedState>({ arrived: [], isCut: false });
  const refreshes$ = new Subject<void>();
  let dayReadAt = -Infinity;

  function read$(now: number, isWholeDay: boolean): Observable<Outcome<Alert[]> & { day?: DayRead }> {
    const period = { start: now - (isWholeDay ? DAY_S : RECENT_S), stop: now + AHEAD_S };
    const held = isWholeDay ? [] : (state.get().alerts ?? []);
    return alertEvents$(rest, period, isWholeDay ? ALERT_TYPES.map((type) => [type]) : [ALERT_TYPES]).pipe(
      switchMap((outcome) => {
        if (!outcome.ok) return of(outcome);
        const { events, hasMore } = outcome.reply;
        if (hasMore && !isWholeDay) return read$(now, true);
        const alerts = newestAlerts([...held.map(({ event }) => event), ...events], now - DAY_S);
        const cars = held.flatMap(({ car }) => car ?? []);
        const day = isWholeDay ? { at: now, isCut: hasMore } : undefined;
        return withCars$(rest, alerts, cars).pipe(map((reply) => ({ ok: true as const, reply, day })));
      }),
    );
  }

  const poll$ = defer(() => {
    const now = Math.floor(serverTime.now());
    const timeout$ = after$(clock, REPLY_TIMEOUT_MS, { ok: false as const, failure: NO_REPLY });
    return race(read$(now, Math.abs(now - dayReadAt) >= RECENT_S), timeout$);
  }).pipe(
    map((outcome): AlertFeedState => {
      const last = state.get();
      if (!outcome.ok) {
        dayReadAt = -Infinity;
        return { ...last, failure: outcome.failure };
      }
      dayReadAt = outcome.day?.at ?? dayReadAt;
      const seen = new Set((last.alerts ?? outcome.reply).map(({ key }) => key));
      const arrived = outcome.reply.filter(({ key }) => !seen.has(key));
      return { alerts: outcome.reply, arrived, isCut: outcome.day?.isCut ?? last.isCut };
    }),
    repeat({ delay: () => after$(clock, ALERT_POLL_MS, undefined) }),
  );

  const feed$ = refreshes$.pipe(
    startWith(undefined),
    switchMap(() => page.isVisible$),
    switchMap((isVisible) => (isVisible ? poll$ : EMPTY)),
  );

  let polling: Subscription | undefined;
  let watchers = 0;
  return {
    get: state.get,
    subscribe(listener) {
      const unsubscribe = state.subscribe(listener);
      if (++watchers === 1) polling = feed$.subscribe(state.set);
      return () => {
        unsubscribe();
        if (--watchers === 0) polling?.unsubscribe();
      };
    },
    refresh() {
      dayReadAt = -Infinity;
      refreshes$.next();
    },
  };
}
