import { spawn } from 'node:child_process';
import { CLI } from './paths.js';

/**
 * @typedef {object} DemoProcess
 * @property {string} url With no trailing slash.
 * @property {() => string} output All that it has printed.
 * @property {Promise<unknown>} ended
 * @property {() => Promise<void>} stop
 */

/**
 * Starts a command of the built `sky-web` and waits until it says where it listens.
 * @param {string[]} args
 * @param {{ cli?: string, cwd?: string, onOutput?: (text: string) => void }} [options]
 * @returns {Promise<DemoProcess>}
 */
export function spawnServer(args, { cli = CLI, cwd, onOutput } = {}) {
  const child = spawn(process.execPath, [cli, ...args], { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  const kill = () => child.kill();
  process.once('exit', kill);
  const ended = new Promise((resolve) => child.once('close', resolve)).then(() => process.off('exit', kill));
  let output = '';

  async function stop() {
    kill();
    await ended;
  }

  return new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        output += text;
        onOutput?.(text);
        const url = stream === child.stdout && /(http:\/\/\S+:\d+)\D/.exec(output)?.[1];
        if (url) resolve({ url, output: () => output, ended, stop });
      });
    }
    void ended.then(() => reject(new Error(`The server stopped before it was ready:\n${output}`)));
  });
}

/** @type {typeof spawnServer} */
export const spawnDemo = (args, options) => spawnServer(['demo', ...args], options);
