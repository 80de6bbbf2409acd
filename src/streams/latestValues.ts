import { defer, mergeMap, type Observable, raceWith, Subject, takeUntil, tap } from 'rxjs';
import type { Point } from '#api/entities/point';
import type { Exchange } from '#api/exchange';
import { NO_REPLY, type Outcome } from '#api/failure';
import { getPackedLatest } from '#api/packedPoints';
import { REPLY_TIMEOUT_MS } from '#domain/constants';
import { batchesWithin } from './batches';
import { after$, type Clock } from './clock';
import type { Rest } from './rest';
import type { Telemetry } from './telemetry';

/** With the base and the path, the address stays under 8 kB, the most that common proxies pass. */
const QUERY_BYTES = 7600;
/** Leaves some of a browser's six connections to the user's own requests. */
const READS_AT_ONCE = 4;

/** Fills a store of live values from REST. Like live samples, these bypass machines and the journal. */
export interface LatestValues {
  read: (cars: readonly string[], keys: readonly string[]) => void;
  cancelAll: () => void;
}

export interface LatestSource {
  split: (cars: readonly string[], keys: readonly string[]) => string[][];
  read: (args: { uuidCarArray: string[]; keyArray: string[] }) => Observable<Outcome<{ array: Point[] }>>;
}

export const plainLatest = (rest: Rest, exchange?: Exchange): LatestSource => ({
  split: (cars, keys) =>
    batchesWithin(
      cars,
      QUERY_BYTES - keys.map((key) => `&key_array=${key}`).join('').length,
      '&uuid_car_array='.length,
    ),
  read: (args) => rest(getPackedLatest, args, { exchange }),
});

export function createLatestValues(
  sourceNow: () => LatestSource,
  store: Pick<Telemetry, 'beginRead'>,
  clock: Clock,
): LatestValues {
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

  const timeout$ = after$(clock, REPLY_TIMEOUT_MS, { ok: false as const, failure: NO_REPLY });

  function readOnce(source: LatestSource, uuidCarArray: string[], keyArray: string[]): Observable<unknown> {
    return defer(() => {
      const finish = store.beginRead(uuidCarArray, keyArray);
      return source.read({ uuidCarArray, keyArray }).pipe(
        raceWith(timeout$),
        tap((outcome) => (outcome.ok ? finish(outcome.reply.array) : finish([], outcome.failure))),
      );
    });
  }

  return {
    read(cars, keys) {
      const source = sourceNow();
      for (const part of source.split(cars, keys)) reads$.next(readOnce(source, part, [...keys]));
    },
    cancelAll() {
      cancelled$.next();
      listen();
    },
  };
}
