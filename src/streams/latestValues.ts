import { defer, mergeMap, Observable, raceWith, Subject, takeUntil, tap } from 'rxjs';
import { getLatestPoints } from '#api/endpoints/points';
import { NO_REPLY } from '#api/failure';
import { chunks } from '#domain/chunks';
import { REPLY_TIMEOUT_MS } from '#domain/constants';
import type { Clock } from './clock';
import type { Rest } from './rest';
import type { Telemetry } from './telemetry';

/** Keeps the address under 8 kB, the most that common proxies pass. */
const CARS_PER_READ = 120;
/** Leaves some of a browser's six connections to the user's own requests. */
const READS_AT_ONCE = 3;

/** Fills the telemetry store from REST. Like live samples, these bypass machines and the journal. */
export interface LatestValues {
  read: (cars: readonly string[], keys: readonly string[]) => void;
  cancelAll: () => void;
}

export function createLatestValues(rest: Rest, telemetry: Telemetry, clock: Clock): LatestValues {
  const reads$ = new Subject<Observable<unknown>>();
  const cancelled$ = new Subject<void>();
  const listen = (): void =>
    void reads$
      .pipe(
        mergeMap((read$) => read$, READS_AT_ONCE),
        takeUntil(cancelled$),
      )
      .subscribe();
  listen();

  const timeout$ = new Observable<{ ok: false; failure: typeof NO_REPLY }>((subscriber) => {
    const timer = clock.setTimeout(() => {
      subscriber.next({ ok: false, failure: NO_REPLY });
      subscriber.complete();
    }, REPLY_TIMEOUT_MS);
    return () => clock.clearTimeout(timer);
  });

  function readOnce(uuidCarArray: string[], keyArray: string[]): Observable<unknown> {
    return defer(() => {
      const finish = telemetry.beginRead(uuidCarArray);
      return rest(getLatestPoints, { uuidCarArray, keyArray }).pipe(
        raceWith(timeout$),
        tap((outcome) => (outcome.ok ? finish(outcome.reply.array) : finish([], outcome.failure))),
      );
    });
  }

  return {
    read(cars, keys) {
      for (const part of chunks(cars, CARS_PER_READ)) reads$.next(readOnce(part, [...keys]));
    },
    cancelAll() {
      cancelled$.next();
      listen();
    },
  };
}
