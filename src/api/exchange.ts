import { type Either, left, right } from 'fp-ts/Either';
import { errorCodeOf } from './errorBody';
import { type Failure, NO_REPLY } from './failure';
import { parseJson } from './json';

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

/** The body of a successful reply, or why there is none. */
export type Answer = Either<Failure, unknown>;

/** Carries one request. `onDate` hears the reply's `Date` header as soon as it arrives. It never rejects. */
export type Exchange = (url: string, init: RequestInit, onDate: (date: string) => void) => Promise<Answer>;

async function readBody(response: Response): Promise<Answer> {
  const { ok, status, headers } = response;
  if (ok && headers.get('content-type')?.includes('application/pdf')) return right(await response.blob());
  const text = await response.text();
  const body = text.trim() ? parseJson(text) : {};
  if (body === undefined) return left({ code: 'EConnection', status });
  return ok ? right(body) : left({ code: errorCodeOf(body) ?? 'EUnknown', status });
}

export function exchangeOver(fetch: Fetch): Exchange {
  return async (url, init, onDate) => {
    try {
      const response = await fetch(url, init);
      onDate(response.headers.get('date') ?? '');
      return await readBody(response);
    } catch {
      return left(NO_REPLY);
    }
  };
}
