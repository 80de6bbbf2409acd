import { map, type Observable, of } from 'rxjs';
import type { Outcome } from '#api/failure';
import { isUnder } from '#api/rawRequest';
import type { Access } from '#streams/rest';
import type { Core } from '../core';

export interface Parts {
  core: Core;
  access: Access;
  /** The only address under which the access token is sent. */
  base: string;
}

export function tokenFor(
  { core, access, base }: Parts,
  url: string,
): Observable<Outcome<string | undefined>> {
  if (!isUnder(url, base)) return of({ ok: true, reply: undefined });
  return access.token$.pipe(
    map((token) => (token.ok ? { ok: true, reply: core.vault.reveal(token.reply) } : token)),
  );
}
