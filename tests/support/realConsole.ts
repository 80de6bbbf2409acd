import { WebSocket } from 'ws';
import { type Console, createConsole, type Environment } from '#app';
import { createControlledPage, createSharedStorage } from './browser';
import { configFor } from './console';

/** A signed-out console on a real server and a real clock. */
export function realConsole(server: { apiUrl: string }, changes: Partial<Environment> = {}): Console {
  return createConsole({
    fetch,
    openSocket: (url, protocols) => new WebSocket(url, protocols),
    clock: { now: Date.now, setTimeout: (task, ms) => Number(setTimeout(task, ms)), clearTimeout },
    storage: createSharedStorage().forTab(),
    page: createControlledPage(),
    config: configFor(server.apiUrl),
    ...changes,
  });
}
