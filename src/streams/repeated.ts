import { defer, finalize, type Observable, repeat } from 'rxjs';
import { after$, type Clock } from './clock';

/** Does the work now, and with `restMs` again that long after each time. Unsubscribing aborts it. */
export function repeated$<Result>(
  clock: Clock,
  restMs: number | undefined,
  work: (signal: AbortSignal, isRepeat: boolean) => Promise<Result>,
): Observable<Result> {
  const aborting = new AbortController();
  let runs = 0;
  return defer(() => work(aborting.signal, runs++ > 0)).pipe(
    repeat(restMs === undefined ? 1 : { delay: () => after$(clock, restMs, true) }),
    finalize(() => aborting.abort()),
  );
}
