import { firstValueFrom, map, type Observable, of, switchMap } from 'rxjs';
import type { Outcome } from '#api/failure';
import type { RawReply, RawRequest } from '#api/rawRequest';
import { rawCall } from '#streams/rawCalls';
import { type Parts, tokenFor } from './token';

export interface TimedReply extends RawReply {
  elapsedMs: number;
}

/** It stays out of the journal: a developer may type or receive anything here. */
export function tryRequest(parts: Parts, request: RawRequest): Promise<Outcome<TimedReply>> {
  const { clock, fetch } = parts.core;
  const call$ = (token: string | undefined): Observable<Outcome<TimedReply>> => {
    const startedAt = clock.now();
    return rawCall(fetch, request, token).pipe(
      map((outcome) =>
        outcome.ok ? { ok: true, reply: { ...outcome.reply, elapsedMs: clock.now() - startedAt } } : outcome,
      ),
    );
  };
  return firstValueFrom(
    tokenFor(parts, request.url).pipe(switchMap((token) => (token.ok ? call$(token.reply) : of(token)))),
  );
}
