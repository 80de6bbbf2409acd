import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';

/**
 * A way to the server on which the events socket can be cut while requests go on.
 * Playwright's own socket routes can only close cleanly, and the console rightly does not retry that.
 */
export async function startSocketCutter(serverUrl: string) {
  const { hostname, port } = new URL(serverUrl);
  const clients = new Set<Socket>();
  const eventSockets = new Set<Socket>();
  let isCut = false;

  const proxy = createServer((client) => {
    const server = connect(Number(port), hostname);
    clients.add(client);
    client.once('data', (head) => {
      if (!head.toString().startsWith('GET /api/v2/events ')) return;
      if (isCut) client.destroy();
      else eventSockets.add(client);
    });
    client.on('close', () => {
      eventSockets.delete(client);
      server.destroy();
    });
    for (const end of [client, server]) end.on('error', () => client.destroy());
    client.pipe(server).pipe(client);
  });
  await once(proxy.listen(0, hostname), 'listening');
  const address: any = proxy.address();

  return {
    url: `http://${hostname}:${address.port}`,
    openSockets: () => eventSockets.size,
    cut(): void {
      isCut = true;
      for (const socket of eventSockets) socket.destroy();
    },
    mend(): void {
      isCut = false;
    },
    close(): void {
      proxy.close();
      for (const client of clients) client.destroy();
    },
  };
}
