import { once } from 'node:events';
import { createServer } from 'node:http';
import { createProxyServer } from 'httpxy';
import { WebSocket, WebSocketServer } from 'ws';

interface Watchers {
  onAddress: (url: string) => void;
  onFrame: (bytes: number) => void;
}

/** Stands where a proxy would. The browser's own reports of this much traffic slow the page until its reads time out. */
export async function watchedProxy(
  target: string,
  { onAddress, onFrame }: Watchers,
): Promise<{ origin: string; close: () => void }> {
  const proxy = createProxyServer({ target });
  const server = createServer((request, response) => {
    onAddress(target + request.url);
    proxy.web(request, response).catch(() => response.destroy());
  });

  function pass(from: WebSocket, to: WebSocket): void {
    from.on('message', (data, isBinary) => {
      if (Buffer.isBuffer(data)) onFrame(data.length);
      to.send(data, { binary: isBinary });
    });
    from.on('close', () => to.terminate()).on('error', () => to.terminate());
  }
  new WebSocketServer({ server }).on('connection', (page, { url, headers }) => {
    const upstream = new WebSocket(target + url, headers['sec-websocket-protocol']?.split(/, */));
    page.pause();
    upstream.on('open', () => page.resume());
    pass(page, upstream);
    pass(upstream, page);
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = server.address();
  if (!address || typeof address === 'string') throw new Error('The proxy has no port');
  return { origin: `http://127.0.0.1:${address.port}`, close: () => server.close().closeAllConnections() };
}
