import { defer, finalize, type Observable, of, switchMap, timeout } from 'rxjs';
import type { Fetch } from '#api/exchange';
import { NO_REPLY, type Outcome } from '#api/failure';
import { type RawReply, type RawRequest, sendRaw } from '#api/rawRequest';
import { REPLY_TIMEOUT_MS } from '#domain/constants';

const TIMED_OUT: Outcome<never> = { ok: false, failure: NO_REPLY };

/** A raw request as a stream of one outcome. Unsubscribing aborts it. */
export function rawCall(fetch: Fetch, request: RawRequest, token?: string): Observable<Outcome<RawReply>> {
  return defer(() => {
    const controller = new AbortController();
    return defer(() => sendRaw(fetch, request, { token, signal: controller.signal })).pipe(
      timeout({ first: REPLY_TIMEOUT_MS, with: () => of(TIMED_OUT) }),
      finalize(() => controller.abort()),
    );
  });
}

function whyNoFile({ status, body }: RawReply): string {
  if (status === 500) return 'EUnknown';
  const isFromProxy = status > 500 || (status < 300 && body.type.includes('json'));
  return isFromProxy ? NO_REPLY.code : 'ENotFound';
}

/** A text file. A static host answers a missing one with the console's own page, so HTML counts as not found. */
export function readTextFile(fetch: Fetch, url: string): Observable<Outcome<string>> {
  return rawCall(fetch, { method: 'GET', url }).pipe(
    switchMap(async (outcome): Promise<Outcome<string>> => {
      if (!outcome.ok) return outcome;
      const { status, body } = outcome.reply;
      if (status < 300 && !/html|json/.test(body.type)) return { ok: true, reply: await body.text() };
      return { ok: false, failure: { code: whyNoFile(outcome.reply), status } };
    }),
  );
}
