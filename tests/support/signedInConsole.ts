import { afterAll } from 'vitest';
import { WebSocket } from 'ws';
import { type Console, createConsole } from '#app';
import { createControlledPage, createSharedStorage } from './browser';
import { configFor } from './console';
import { DEMO_PASSWORD } from './server';

/** The administrator's console on a real server and a real clock, for all the tests of a file. */
export async function signedInConsole(server: { apiUrl: string }): Promise<Console> {
  const app = createConsole({
    fetch,
    openSocket: (url, protocols) => new WebSocket(url, protocols),
    clock: { now: Date.now, setTimeout: (task, ms) => Number(setTimeout(task, ms)), clearTimeout },
    storage: createSharedStorage().forTab(),
    page: createControlledPage(),
    config: configFor(server.apiUrl),
  });
  afterAll(() => app.session.signOut());
  await app.session.signIn({ login: 'admin@sky.test', password: DEMO_PASSWORD });
  return app;
}
