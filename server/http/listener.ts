import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { isIPv6, type Socket } from 'node:net';
import { UPLOAD_TIMEOUT_MS } from '#domain/constants';
import { messageOf, StartupError } from '../support/problems';
import { errorBody } from './errors';

export interface Listener {
  server: Server;
  url: string;
  /** Until this is called, every request gets 503. */
  answerWith(handler: RequestListener): void;
  /** Drops connections with no close handshake, which a console takes as a reason to reconnect. */
  close(): Promise<void>;
}

const stillStarting: RequestListener = (_request, response) => {
  response.writeHead(503, { 'content-type': 'application/json', 'retry-after': '2' });
  response.end(JSON.stringify(errorBody(503, 'The server is starting', 'EConnection')));
};

export async function listen(host: string, port: number): Promise<Listener> {
  let answer = stillStarting;
  const server = createServer(
    { keepAliveTimeout: 72_000, requestTimeout: UPLOAD_TIMEOUT_MS },
    (request, response) => answer(request, response),
  );
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
  });

  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const isTaken = error instanceof Error && 'code' in error && error.code === 'EADDRINUSE';
    throw new StartupError(
      isTaken
        ? `Port ${port} is already in use. Choose another with --port.`
        : `Cannot listen on ${host} (${messageOf(error)}).`,
    );
  }

  const address = server.address();
  const actualPort = address && typeof address === 'object' ? address.port : port;
  return {
    server,
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${actualPort}`,
    answerWith: (handler) => void (answer = handler),
    async close() {
      const closed = once(server.close(), 'close');
      for (const socket of sockets) socket.destroy();
      await closed;
    },
  };
}
