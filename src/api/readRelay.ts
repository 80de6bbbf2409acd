/** The two ends of a large read that another thread fetches, parses and decodes. */
import { isLeft, isRight, left, right } from 'fp-ts/Either';
import { getLatestPoints } from './endpoints/points';
import type { Answer, Exchange } from './exchange';
import { NO_REPLY } from './failure';
import { getFleetPage } from './fleetPage';
import { getHistoryPage } from './historyPage';
import { packPoints } from './packedPoints';

/** Each request has a channel of its own. Any message from the asking end aborts it. */
export interface ReadRequest {
  url: string;
  headers: [string, string][];
  port: MessagePort;
}

type Report = { date: string } | { answer: Answer };

interface Decoded {
  page: object;
  buffers: ArrayBuffer[];
}

function historyOf(body: unknown): Decoded | undefined {
  const page = getHistoryPage.reply.decode(body);
  if (isLeft(page)) return undefined;
  return {
    page: page.right,
    buffers: page.right.array.flatMap(({ times, values }) => [times.buffer, values.buffer]),
  };
}

function latestOf(body: unknown): Decoded | undefined {
  const page = getLatestPoints.reply.decode(body);
  if (isLeft(page)) return undefined;
  const packed = packPoints(page.right.array);
  return { page: { ...page.right, array: [], packed }, buffers: [packed.cells.buffer] };
}

function fleetOf(body: unknown): Decoded | undefined {
  const page = getFleetPage.reply.decode(body);
  return isLeft(page) ? undefined : { page: page.right, buffers: [] };
}

const DECODERS = [
  { path: getHistoryPage.path, decode: historyOf },
  { path: getLatestPoints.path, decode: latestOf },
  { path: getFleetPage.path, decode: fleetOf },
];

export async function serveRead({ url, headers, port }: ReadRequest, exchange: Exchange): Promise<void> {
  const report = (message: Report, buffers: ArrayBuffer[] = []): void => port.postMessage(message, buffers);
  const aborting = new AbortController();
  port.onmessage = () => aborting.abort();
  const init: RequestInit = { method: 'GET', headers, cache: 'no-store', signal: aborting.signal };
  const answer = await exchange(url, init, (date) => report({ date }));

  const decoder = DECODERS.find(({ path }) => url.includes(`${path}?`));
  const decoded = isRight(answer) ? decoder?.decode(answer.right) : undefined;
  // Whatever was not decoded goes back as it came, and is judged as any other reply is.
  report({ answer: decoded ? right(decoded.page) : answer }, decoded?.buffers);
}

export function relayedReads(send: (request: ReadRequest) => void): Exchange {
  return (url, { headers, signal }, onDate) =>
    new Promise((resolve) => {
      if (signal?.aborted) return resolve(left(NO_REPLY));
      const { port1, port2 } = new MessageChannel();
      function settle(answer: Answer): void {
        signal?.removeEventListener('abort', abort);
        port1.close();
        resolve(answer);
      }
      function abort(): void {
        port1.postMessage('abort');
        settle(left(NO_REPLY));
      }
      signal?.addEventListener('abort', abort);
      port1.onmessage = ({ data }: MessageEvent<Report>) =>
        'date' in data ? onDate(data.date) : settle(data.answer);
      const pairs: ReadRequest['headers'] = [];
      new Headers(headers).forEach((value, name) => pairs.push([name, value]));
      send({ url, headers: pairs, port: port2 });
    });
}
