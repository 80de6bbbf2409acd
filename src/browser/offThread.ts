import { serveWork, type Work } from './serveWork';

type Serve = (work: Work) => void;

const START_TIMEOUT_MS = 5000;

function startWorker(): Promise<Serve> {
  return new Promise((resolve, reject) => {
    const worker = new Worker(new URL('./relay.worker.ts', import.meta.url), { type: 'module' });
    worker.onerror = reject;
    worker.onmessage = () => resolve((work) => worker.postMessage(work, [work.port]));
    setTimeout(reject, START_TIMEOUT_MS);
  });
}

/** The worker starts with the first work. Where it cannot, this thread does the same. */
export function offThread(): Serve {
  let started: Promise<Serve> | undefined;
  return (work) => {
    started ??= startWorker().catch(() => serveWork);
    void started.then((serve) => serve(work));
  };
}
