import * as t from 'io-ts';
import { type Observable, of, switchMap } from 'rxjs';
import { NO_MORE_PAGES, type Page } from '#api/codecs';
import type { Endpoint } from '#api/endpoint';
import type { Outcome } from '#api/failure';
import type { Rest } from './rest';

const PAGE_SIZE = 500;

const AnyPage = t.type({
  array: t.UnknownArray,
  c: t.type({ isAfter: t.boolean, stop: t.string }),
  skipped: t.number,
});

/** Reads a list of modest size to its end, as one reply. Long ones go through the `track` machine instead. */
export function allPages<Args extends object, Reply>(
  rest: Rest,
  endpoint: Endpoint<Args, Reply>,
  args: Args,
): Observable<Outcome<unknown>> {
  function from(cursors: string[], before: Required<Page<unknown>>): Observable<Outcome<unknown>> {
    const cursor = cursors.at(-1);
    const c = { limit: PAGE_SIZE, ...(cursor && { cursor, direction: 'after' }) };
    return rest(endpoint, { ...args, c }).pipe(
      switchMap((outcome): Observable<Outcome<unknown>> => {
        if (!outcome.ok || !AnyPage.is(outcome.reply)) return of(outcome);
        const { array, c: next, skipped } = outcome.reply;
        const reply = { ...before, array: [...before.array, ...array], skipped: before.skipped + skipped };
        if (!next.isAfter) return of({ ok: true, reply });
        if (!next.stop || cursors.includes(next.stop)) return of({ ok: false, failure: { code: 'ECursor' } });
        return from([...cursors, next.stop], reply);
      }),
    );
  }
  return from([], { array: [], c: NO_MORE_PAGES, skipped: 0 });
}
