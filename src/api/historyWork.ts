/** The two ends of a history request that another thread fetches, parses and decodes. */
import { isLeft, isRight, left, right } from 'fp-ts/Either';
import type { Answer, Exchange } from './exchange';
import { NO_REPLY } from './failure';
import { getHistoryPage } from './historyPage';

/** Each request has a channel of its own. Any message from the asking end aborts it. */
export interface HistoryRequest {
  url: string;
  headers: [string, string][];
  port: MessagePort;
}

type Report = { date: string } | { answer: Answer };

export async function serveHistoryPage(
  { url, headers, port }: HistoryRequest,
  exchange: Exchange,
): Promise<void> {
  const report = (message: Report, buffers: ArrayBuffer[] = []): void => port.postMessage(message, buffers);
  const aborting = new AbortController();
  port.onmessage = () => aborting.abort();
  const init: RequestInit = { method: 'GET', headers, cache: 'no-store', signal: aborting.signal };
  const answer = await exchange(url, init, (date) => report({ date }));

  const page = isRight(answer) ? getHistoryPage.reply.decode(answer.right) : undefined;
  // Whatever gave no columns goes back as it came, and is judged as any other reply is.
  if (!page || isLeft(page) || page.right.array.length === 0) return report({ answer });
  const buffers = page.right.array.flatMap(({ times, values }) => [times.buffer, values.buffer]);
  report({ answer: right(page.right) }, buffers);
}

export function historyExchange(send: (request: HistoryRequest) => void): Exchange {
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
      const pairs: HistoryRequest['headers'] = [];
      new Headers(headers).forEach((value, name) => pairs.push([name, value]));
      send({ url, headers: pairs, port: port2 });
    });
}
