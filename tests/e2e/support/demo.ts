import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { spawnDemo } from '../../../scripts/lib/demoProcess.js';

const DEFAULT_ARGS = ['--cars', '20', '--captcha', 'none'];

export type Demo = Awaited<ReturnType<typeof launchDemo>>;

/** The built `sky-web demo` on a free port, with data of its own. `args` override the defaults. */
export async function launchDemo(args: string[]) {
  const data = mkdtempSync(path.join(tmpdir(), 'sky-web-e2e-'));
  const spawnOn = (port: string) => spawnDemo([...DEFAULT_ARGS, '--data', data, '--port', port, ...args]);
  let running = await spawnOn('0');
  const { url } = running;

  return {
    url,
    data,
    output: () => running.output(),
    stop: () => running.stop(),
    /** Stops it if it runs, and starts it again at the same address with the same data. */
    async restart() {
      await running.stop();
      running = await spawnOn(new URL(url).port);
    },
    async dispose() {
      await running.stop();
      rmSync(data, { recursive: true, force: true });
    },
  };
}
