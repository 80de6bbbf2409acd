import { serveWork, type Work } from './serveWork';

type Serve = (work: Work) => void;

const START_TIMEOUT_MS = 5000;

function startWorker(): Promise<Serve> {
  return new Promise((resolve, reject) => {
    const worker = new Worker(new URL('./relay.worker.ts', import.meta.url), { type: 'module' });
    const deadline = setTimeout(() => {
      worker.terminate();
      reject(new Error('The worker did not start in time'));
    }, START_TIMEOUT_MS);
    worker.onerror = reject;
    worker.onmessage = () => {
      clearTimeout(deadline);
      resolve((work) => worker.postMessage(work, [work.port]));
    };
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
