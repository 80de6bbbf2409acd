import type { Period } from '../period';
import type { Series } from '../series';
import { forEachSliced, type Sliced } from '../slices';
import { DRIVING_LIMIT_KMH } from './track';
import { periodAt } from './trackPlayback';
import { STOP_MIN_S } from './trackStops';

/** The reported speed, for a chart: level through a silence, broken at a gap and at an impossible reading. */
export function* chartedSpeeds(reported: Series | undefined, gaps: Period[], end: number): Sliced<Series> {
  const charted: Series = { times: [], values: [] };
  const add = (time: number, value: number): void => {
    charted.times.push(time);
    charted.values.push(value);
  };
  yield* forEachSliced(reported?.times ?? [], (time, index) => {
    const raw = reported?.values[index] ?? NaN;
    const speed = raw >= 0 && raw <= DRIVING_LIMIT_KMH ? raw : NaN;
    add(time, speed);
    const next = reported?.times[index + 1];
    if (next !== undefined && next - time < STOP_MIN_S) return;
    const until = next === undefined ? end : next - 1;
    const gap = periodAt(gaps, (time + until) / 2);
    if (gap) add(Math.max(time, gap.start) + 1, NaN);
    else if (until > time) add(until, speed);
  });
  return charted;
}
