import { type Either, flatMap, left, mapLeft, right, tryCatch } from 'fp-ts/Either';
import { addressOf } from './address';
import type { Endpoint } from './endpoint';
import { errorCodeOf } from './errorBody';
import { type Failure, NO_REPLY, unsent } from './failure';
import { parseJson } from './json';
import { mapSecrets, type Vault } from './vault';

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

export interface CallOptions {
  /** The vault handle of the access token. */
  token?: string;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export type Http = <Args extends object, Reply>(
  endpoint: Endpoint<Args, Reply>,
  args: Args,
  options: CallOptions,
) => Promise<Either<Failure, Reply>>;

interface HttpParts {
  fetch: Fetch;
  baseUrl: string;
  parserUrl?: string;
  vault: Vault;
  onServerTime: (ms: number) => void;
}

async function readBody(response: Response): Promise<Either<Failure, unknown>> {
  const { ok, status, headers } = response;
  if (ok && headers.get('content-type')?.includes('application/pdf')) return right(await response.blob());
  const text = await response.text();
  const body = text.trim() ? parseJson(text) : {};
  if (body === undefined) return left({ code: 'EConnection', status });
  return ok ? right(body) : left({ code: errorCodeOf(body) ?? 'EUnknown', status });
}

export function createHttp({ fetch, baseUrl, parserUrl = '', vault, onServerTime }: HttpParts): Http {
  async function exchange(url: string, init: RequestInit): Promise<Either<Failure, unknown>> {
    try {
      const response = await fetch(url, init);
      const serverTime = Date.parse(response.headers.get('date') ?? '');
      if (serverTime && url.startsWith(baseUrl)) onServerTime(serverTime);
      return await readBody(response);
    } catch {
      return left(NO_REPLY);
    }
  }

  return async (endpoint, args, { token, headers: customHeaders, signal }) => {
    const { method, secrets = [], emptyCodes = [] } = endpoint;
    if (!token && !endpoint.isPublic) return left(unsent(endpoint.noTokenCode ?? 'EUnauthRequest'));

    const { path, body } = addressOf(endpoint, args);
    const headers = tryCatch(
      () => new Headers(customHeaders),
      () => unsent('ERequestUserHeaders'),
    );
    if (headers._tag === 'Left') return headers;
    if (token && !endpoint.isPublic) headers.right.set('authorization', `Bearer ${vault.reveal(token)}`);
    if (body) headers.right.set('content-type', 'application/json');

    const answer = await exchange((endpoint.host ? parserUrl : baseUrl) + path, {
      method,
      headers: headers.right,
      body: body && JSON.stringify(mapSecrets(body, secrets, vault.reveal)),
      cache: 'no-store',
      signal,
    });
    const isEmptyList = answer._tag === 'Left' && emptyCodes.includes(answer.left.code);
    return flatMap(isEmptyList ? right({}) : answer, (reply) =>
      mapLeft((): Failure => NO_REPLY)(endpoint.reply.decode(mapSecrets(reply, secrets, vault.keep))),
    );
  };
}
