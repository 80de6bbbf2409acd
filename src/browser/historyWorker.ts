import type { Exchange } from '#api/exchange';
import { historyExchange } from '#api/historyWork';

/** Rejects where the worker cannot start. */
export function startHistoryWorker(): Promise<Exchange> {
  return new Promise((resolve, reject) => {
    const worker = new Worker(new URL('./history.worker.ts', import.meta.url), { type: 'module' });
    worker.onerror = reject;
    worker.onmessage = () =>
      resolve(historyExchange((request) => worker.postMessage(request, [request.port])));
  });
}
