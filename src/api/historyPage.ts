import { converted, type Page } from './codecs';
import { endpoint } from './endpoint';
import { getTrack } from './endpoints/points';
import type { Point } from './entities/point';

/** The samples of one key. An invalid or non-numeric one has the value NaN. */
export interface Column {
  key: string;
  times: Float64Array<ArrayBuffer>;
  values: Float64Array<ArrayBuffer>;
}

/** A page of points in a form that passes between threads with no copying. `size` counts the points. */
type HistoryPage = Page<Column> & { size?: number };

function toColumns({ array: points, ...rest }: Page<Point>): HistoryPage {
  const byKey = new Map<string, { times: number[]; values: number[] }>();
  for (const { state } of points) {
    for (const { key, value, valid, updateAt } of state) {
      let samples = byKey.get(key);
      if (!samples) byKey.set(key, (samples = { times: [], values: [] }));
      samples.times.push(updateAt);
      samples.values.push(valid && typeof value === 'number' ? value : NaN);
    }
  }
  const array = Array.from(byKey, ([key, { times, values }]) => {
    return { key, times: new Float64Array(times), values: new Float64Array(values) };
  });
  return { ...rest, array, size: points.length };
}

/** The track call, with its reply turned into columns. */
export const getHistoryPage = endpoint({
  ...getTrack,
  reply: converted('historyPage', getTrack.reply, toColumns),
});
