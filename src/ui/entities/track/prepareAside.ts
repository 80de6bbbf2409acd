import { transfer, wrap } from 'comlink';
import { type PreparedTrack, prepareTrack } from '#domain/geo/trackPrepared';
import type { History } from '#domain/series';
import { runInSlices } from '#ui/kit/runInSlices';
import type { Prepare } from './track.worker';

/** A shorter track is ready before a worker has started. */
const LONG_TRACK_POINTS = 10_000;

function prepareInWorker(history: History, since: number, signal: AbortSignal): Promise<PreparedTrack> {
  const worker = new Worker(new URL('./track.worker.ts', import.meta.url), { type: 'module' });
  return new Promise<PreparedTrack>((resolve, reject) => {
    worker.onerror = signal.onabort = reject;
    const columns = Array.from(history, ([key, { times, values }]) => ({
      key,
      times: new Float64Array(times),
      values: new Float64Array(values),
    }));
    const buffers = columns.flatMap(({ times, values }) => [times.buffer, values.buffer]);
    wrap<Prepare>(worker)(transfer(columns, buffers), since).then(resolve, reject);
  }).finally(() => worker.terminate());
}

/** Prepares a track without freezing the page, also where no worker can start. Gives nothing once it is aborted. */
export async function prepareAside(
  history: History,
  since: number,
  signal: AbortSignal,
): Promise<PreparedTrack | undefined> {
  try {
    const isLong = (history.get('latitude')?.times.length ?? 0) >= LONG_TRACK_POINTS;
    if (isLong) return await prepareInWorker(history, since, signal);
  } catch {
    // The page does the work itself.
  }
  return runInSlices(prepareTrack(history, since), signal);
}
