import type { Page } from '@playwright/test';
import type { StoredSession } from '#streams/storedSession';
import { type Account, logIn } from './api';

/** Signs in past the form and opens `path`. For a server that the test started, give its full address. */
export async function signIn(page: Page, account: Account, path = '/'): Promise<void> {
  // Any document of the console's origin gives access to its storage.
  await page.goto(URL.canParse(path) ? new URL('/healthz', path).href : '/healthz');
  const reply = await logIn(new URL(page.url()).origin, account);
  const session: StoredSession = {
    uuid: reply.uuid,
    access: reply.access,
    accessExpiresAt: Number(reply.accessExpires.at),
    refresh: reply.refresh,
    refreshExpiresAt: Number(reply.refreshExpires.at),
    receivedAt: Date.now() / 1000,
    clockOffsetMs: 0,
  };
  await page.evaluate((text) => localStorage.setItem('session', text), JSON.stringify(session));
  await page.goto(path);
}
