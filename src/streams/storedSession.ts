import * as t from 'io-ts';
import { parseJson } from '#api/json';
import type { Storage } from './environment';

const SESSION_KEY = 'session';
/** Which alerts the user has read. It goes with the session. */
export const READ_ALERTS_KEY = 'readAlerts';

const StoredSession = t.type({
  uuid: t.string,
  access: t.string,
  accessExpiresAt: t.number,
  refresh: t.string,
  refreshExpiresAt: t.number,
  receivedAt: t.number,
  /** How far the server's clock is ahead, so that a restored session is judged by it from the start. */
  clockOffsetMs: t.number,
});
export type StoredSession = t.TypeOf<typeof StoredSession>;

export function readSession(storage: Storage): StoredSession | undefined {
  const stored = parseJson(storage.get(SESSION_KEY) ?? '');
  // Tokens go into a header, where anything but visible ASCII would throw.
  return StoredSession.is(stored) && stored.uuid && /^[!-~]+$/.test(stored.access) ? stored : undefined;
}

export function writeSession(storage: Storage, session: StoredSession): void {
  storage.set(SESSION_KEY, JSON.stringify(session));
}

export function removeSession(storage: Storage): void {
  storage.remove(SESSION_KEY);
  storage.remove(READ_ALERTS_KEY);
}
