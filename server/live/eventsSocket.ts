import websocket from '@fastify/websocket';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { WebSocket } from 'ws';
import { BEARER_PROTOCOL, serverFrame } from '#api/frames';
import { Caller } from '../access/caller';
import { ApiError, invalid, unauthenticated } from '../http/errors';
import type { Services } from '../services';
import { reportFault } from '../support/problems';
import { Client } from './client';

const MAX_FRAME_BYTES = 256 * 1024;
const POLICY_VIOLATION = 1008;
/** A longer timer would fire at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

export function tokenOf(request: FastifyRequest): string {
  const [scheme, token = ''] = (request.headers['sec-websocket-protocol'] ?? '').split(/\s*,\s*/);
  return scheme === BEARER_PROTOCOL ? token : '';
}

/** A browser cannot read the status of a refused handshake, so the reason goes in a message. */
export function refuse(socket: WebSocket, error: unknown): void {
  if (error instanceof ApiError) {
    socket.send(serverFrame.error(error.body));
    socket.close(POLICY_VIOLATION);
  } else {
    reportFault('A socket failed', error);
    socket.terminate();
  }
}

export async function serveEvents(app: FastifyInstance, url: string, services: Services): Promise<void> {
  const { changes, sessions, options } = services;
  const clients = new Map<WebSocket, Client>();

  /** A failure on one socket must reach neither the others nor the write that is being announced. */
  function guarded(socket: WebSocket, step: () => void): void {
    try {
      step();
    } catch (error) {
      refuse(socket, error);
    }
  }

  function tellAll(tell: (client: Client) => void): void {
    for (const [socket, client] of clients) guarded(socket, () => tell(client));
  }

  function admit(socket: WebSocket, request: FastifyRequest): void {
    const { session, expires } = sessions.verify('access', tokenOf(request));
    const client = new Client(
      new Caller(services, session),
      socket,
      request.socket,
      options.socketBufferBytes,
    );
    const expire = (): void =>
      refuse(socket, unauthenticated('ETokenExpired', 'The access token has expired'));
    const timer = setTimeout(expire, Math.min(expires * 1000 - Date.now(), MAX_TIMER_MS));
    clients.set(socket, client);
    socket.on('message', (data) =>
      guarded(socket, () => client.receive(Buffer.isBuffer(data) ? data.toString() : '')),
    );
    socket.on('close', () => {
      clearTimeout(timer);
      clients.delete(socket);
    });
  }

  changes.on('points', (points) => tellAll((client) => client.sendPoints(points)));
  changes.on('user', (user) => tellAll((client) => client.sendUser(user)));
  changes.on('sessionsEnded', (ids) =>
    tellAll((client) => ids.has(client.caller.session.id) && client.endSession()),
  );

  await app.register(websocket, {
    options: {
      maxPayload: MAX_FRAME_BYTES,
      handleProtocols: (offered) => offered.has(BEARER_PROTOCOL) && BEARER_PROTOCOL,
    },
    // ws has already closed the socket with the code that names the fault, such as 1009 for an oversized frame.
    errorHandler: () => undefined,
  });
  app.route({
    method: 'GET',
    url,
    handler() {
      throw invalid('EWSNotSuport', 'This address takes a WebSocket connection');
    },
    wsHandler: (socket, request) => guarded(socket, () => admit(socket, request)),
  });
}
