import { exchangeOver } from '#api/exchange';
import { type ReadRequest, serveRead } from '#api/readRelay';
import { serveSocket, type SocketRequest } from '#api/socketRelay';

export type Work = ReadRequest | SocketRequest;

const exchange = exchangeOver((url, init) => fetch(url, init));

export function serveWork(work: Work): void {
  if ('protocols' in work) serveSocket(work, (url, protocols) => new WebSocket(url, protocols));
  else void serveRead(work, exchange);
}
