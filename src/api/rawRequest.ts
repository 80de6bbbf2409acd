/** Requests outside the endpoint table: what a developer types on the test page, and a manual's text. */
import type { Fetch } from './exchange';
import { type Failure, NO_REPLY, type Outcome, unsent } from './failure';
import { parseJson } from './json';

export const RAW_METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'] as const;
export type RawMethod = (typeof RAW_METHODS)[number];

export interface RawRequest {
  method: RawMethod;
  url: string;
  /** Lines of `Name: value`. */
  headers?: string;
  body?: string;
}

export interface RawReply {
  status: number;
  statusText: string;
  headers: [name: string, value: string][];
  body: Blob;
}

export const takesBody = (method: RawMethod): boolean => method !== 'GET' && method !== 'HEAD';

const linesOf = (text: string): string[] => text.split(/\r?\n/).filter((line) => line.trim());

/** A full address stays as it is, and any other is taken from `base`. `params` are lines of `name=value`. */
export function resolveAddress(address: string, base: string, params = ''): string | undefined {
  const text = address.trim();
  const full = /^[a-z][a-z\d+.-]*:/i.test(text) ? text : `${base}/${text.replace(/^\//, '')}`;
  const url = URL.canParse(full) ? new URL(full) : undefined;
  // The address must be of the base's family: HTTP for a request, WebSocket for a socket.
  if (!url || url.protocol.replace(/s?:$/, '') !== new URL(base).protocol.replace(/s?:$/, ''))
    return undefined;
  for (const line of linesOf(params)) {
    const [name = '', ...value] = line.split('=');
    url.searchParams.append(name.trim(), value.join('=').trim());
  }
  return url.href;
}

/** Whether a resolved address lies under `base`, and so may be given the access token. */
export function isUnder(url: string, base: string): boolean {
  const { origin, pathname, username } = new URL(url);
  // A server may decode an escaped slash or dot before it routes, and so end up outside the base.
  const mayClimb = /%2e%2e|\.\.%2f|\.\.%5c|\.\.;/i.test(pathname);
  return !username && !mayClimb && `${origin}${pathname}/`.startsWith(`${base}/`);
}

export function readHeaders(text: string): Headers | undefined {
  const pairs = linesOf(text).map((line) => /^([^:]+):(.*)$/.exec(line));
  try {
    // A line with no colon becomes an empty name, which `Headers` refuses like any other bad one.
    return new Headers(pairs.map((pair): [string, string] => [pair?.[1]?.trim() ?? '', pair?.[2] ?? '']));
  } catch {
    return undefined;
  }
}

const failed = (failure: Failure): Outcome<never> => ({ ok: false, failure });

/** Any status is a reply. The caller decides whether the address may have the token. */
export async function sendRaw(
  fetch: Fetch,
  { method, url, headers: typed = '', body = '' }: RawRequest,
  { token, signal }: { token?: string; signal: AbortSignal },
): Promise<Outcome<RawReply>> {
  const headers = readHeaders(typed);
  if (!headers) return failed(unsent('ERequestUserHeaders'));
  if (token && !headers.has('authorization')) headers.set('authorization', `Bearer ${token}`);
  const sent = takesBody(method) && body.trim() ? body : undefined;
  if (sent && !headers.has('content-type') && parseJson(sent) !== undefined) {
    headers.set('content-type', 'application/json');
  }
  try {
    // A redirect could carry the token to another address.
    const redirect = token ? 'error' : 'follow';
    const response = await fetch(url, { method, headers, body: sent, redirect, signal, cache: 'no-cache' });
    const { status, statusText } = response;
    return {
      ok: true,
      reply: { status, statusText, headers: [...response.headers], body: await response.blob() },
    };
  } catch {
    return failed(NO_REPLY);
  }
}
