import { defer, mergeMap, type Observable, raceWith, Subject, takeUntil, tap } from 'rxjs';
import type { Exchange } from '#api/exchange';
import { NO_REPLY } from '#api/failure';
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

export function createLatestValues(
  rest: Rest,
  store: Pick<Telemetry, 'beginRead'>,
  clock: Clock,
  exchange?: Exchange,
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

  function readOnce(uuidCarArray: string[], keyArray: string[]): Observable<unknown> {
    return defer(() => {
      const finish = store.beginRead(uuidCarArray, keyArray);
      return rest(getPackedLatest, { uuidCarArray, keyArray }, { exchange }).pipe(
        raceWith(timeout$),
        tap((outcome) => (outcome.ok ? finish(outcome.reply.array) : finish([], outcome.failure))),
      );
    });
  }

  return {
    read(cars, keys) {
      const room = QUERY_BYTES - keys.map((key) => `&key_array=${key}`).join('').length;
      for (const part of batchesWithin(cars, room, '&uuid_car_array='.length))
        reads$.next(readOnce(part, [...keys]));
    },
    cancelAll() {
      cancelled$.next();
      listen();
    },
  };
}
