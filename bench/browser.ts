import { once } from 'node:events';
import { createServer } from 'node:net';
import { type Browser, chromium, type ConnectOverCDPTransport } from '@playwright/test';
import { WebSocket } from 'ws';
import config from '../playwright.config';

const OPTIONS = config.use?.launchOptions;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const address = server.address();
  await once(server.close(), 'close');
  if (!address || typeof address === 'string') throw new Error('There is no free port');
  return address.port;
}

/** Passes everything between Playwright and the browser, but for the wish to be told of the network. */
async function withoutNetworkEvents(port: number): Promise<ConnectOverCDPTransport> {
  const version = await fetch(`http://127.0.0.1:${port}/json/version`);
  const { webSocketDebuggerUrl }: { webSocketDebuggerUrl: string } = await version.json();
  const socket = new WebSocket(webSocketDebuggerUrl, { perMessageDeflate: false });
  await once(socket, 'open');
  const transport: ConnectOverCDPTransport = {
    send(message) {
      const isWish = 'method' in message && message.method === 'Network.enable';
      socket.send(JSON.stringify(isWish ? { ...message, method: 'Network.disable' } : message));
    },
    close: () => socket.close(),
  };
  socket.on('message', (data) => Buffer.isBuffer(data) && transport.onmessage?.(JSON.parse(data.toString())));
  socket.on('close', () => transport.onclose?.());
  return transport;
}

/**
 * Playwright has the browser keep every reply and report every socket frame, which costs more than the console's
 * own work on them and which no user pays. So the network is watched only where a scenario needs that.
 */
export async function withBrowser<Result>(
  watchesNetwork: boolean,
  work: (browser: Browser) => Promise<Result>,
): Promise<Result> {
  const port = await freePort();
  const args = [...(OPTIONS?.args ?? []), `--remote-debugging-port=${port}`];
  const launched = await chromium.launch(watchesNetwork ? OPTIONS : { ...OPTIONS, args });
  try {
    return await work(
      watchesNetwork ? launched : await chromium.connectOverCDP(await withoutNetworkEvents(port)),
    );
  } finally {
    await launched.close();
  }
}
