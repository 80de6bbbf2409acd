import type { Sliced } from '#domain/slices';

const SLICE_MS = 6;

/** A timer would wait a second or more in a background tab. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => port1.close());
}

/** Runs long work between the page's other tasks. Gives nothing once it is aborted. */
export async function runInSlices<Result>(
  work: Sliced<Result>,
  signal?: AbortSignal,
): Promise<Result | undefined> {
  for (;;) {
    await nextTask();
    if (signal?.aborted) return undefined;
    const until = performance.now() + SLICE_MS;
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < until);
  }
}
