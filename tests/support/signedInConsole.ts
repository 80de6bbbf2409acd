import { afterAll } from 'vitest';
import type { Console } from '#app';
import { realConsole } from './realConsole';
import { DEMO_PASSWORD } from './server';

/** The administrator's console on a real server and a real clock, for all the tests of a file. */
export async function signedInConsole(server: { apiUrl: string }): Promise<Console> {
  const app = realConsole(server);
  afterAll(() => app.session.signOut());
  await app.session.signIn({ login: 'admin@sky.test', password: DEMO_PASSWORD });
  return app;
}
