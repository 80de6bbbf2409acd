import { defer, mergeMap, type Observable, raceWith, Subject, takeUntil, tap } from 'rxjs';
import type { Page } from '#api/codecs';
import type { ReplyOf } from '#api/endpoint';
import { getLatestCells } from '#api/endpoints/compact';
import type { Point } from '#api/entities/point';
import type { Exchange } from '#api/exchange';
import { NO_REPLY, type Outcome } from '#api/failure';
import { getPackedLatest, pointsOfCells } from '#api/packedPoints';
import { chunks } from '#domain/chunks';
import { REPLY_TIMEOUT_MS } from '#domain/constants';
import { batchesWithin } from './batches';
import { after$, type Clock } from './clock';
import type { Rest } from './rest';
import type { Telemetry } from './telemetry';

/** With the base and the path, the address stays under 8 kB, the most that common proxies pass. */
const QUERY_BYTES = 7600;
/** Merging so many is a short task for the page. */
const CARS_PER_COMPACT_READ = 2000;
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
  { exchange, isCompact }: { exchange?: Exchange; isCompact?: () => boolean } = {},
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

  function readOnce(uuidCarArray: string[], keyArray: string[], asCompact?: boolean): Observable<unknown> {
    return defer(() => {
      const finish = store.beginRead(uuidCarArray, keyArray);
      const args = { uuidCarArray, keyArray };
      const reply$: Observable<Outcome<Page<Point> | ReplyOf<typeof getLatestCells>>> = asCompact
        ? rest(getLatestCells, args)
        : rest(getPackedLatest, args, { exchange });
      return reply$.pipe(
        raceWith(timeout$),
        tap((outcome) => {
          if (!outcome.ok) return finish([], outcome.failure);
          finish('cells' in outcome.reply ? pointsOfCells(uuidCarArray, outcome.reply) : outcome.reply.array);
        }),
      );
    });
  }

  return {
    read(cars, keys) {
      const room = QUERY_BYTES - keys.map((key) => `&key_array=${key}`).join('').length;
      const asCompact = isCompact?.();
      const parts = asCompact
        ? chunks(cars, CARS_PER_COMPACT_READ)
        : batchesWithin(cars, room, '&uuid_car_array='.length);
      for (const part of parts) reads$.next(readOnce(part, [...keys], asCompact));
    },
    cancelAll() {
      cancelled$.next();
      listen();
    },
  };
}
