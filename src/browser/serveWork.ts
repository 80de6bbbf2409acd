import { exchangeOver } from '#api/exchange';
import { type PointsRequest, servePoints } from '#api/pointWork';
import { serveSocket, type SocketRequest } from '#api/socketRelay';

export type Work = PointsRequest | SocketRequest;

const exchange = exchangeOver((url, init) => fetch(url, init));

export function serveWork(work: Work): void {
  if ('protocols' in work) serveSocket(work, (url, protocols) => new WebSocket(url, protocols));
  else void servePoints(work, exchange);
}
