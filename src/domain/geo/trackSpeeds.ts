import type { Line } from '../charts/line';
import { HALT_S, KMH_PER_MS } from '../motion/fix';
import { DRIVING_LIMIT_KMH } from '../motion/readings';
import type { Period } from '../period';
import type { Series } from '../series';
import { forEachSliced, inRanges, type Sliced } from '../slices';
import type { CleanTrack } from './track';
import { periodAt } from './trackPlayback';

/** Times are whole seconds, so a pace is taken over no less than this. */
const PACE_S = 10;

/** For a tracker that sends no speeds. */
function* pacesOf({ samples, travelled }: CleanTrack): Sliced<Series> {
  const paces: Series = { times: [], values: [] };
  let from = 0;
  yield* forEachSliced(samples, ({ time }, to) => {
    const since = samples[from]?.time ?? time;
    if (time - since < PACE_S) return;
    paces.times.push(since);
    paces.values.push(
      Math.round((((travelled[to] ?? 0) - (travelled[from] ?? 0)) / (time - since)) * KMH_PER_MS),
    );
    from = to;
  });
  return paces;
}

/** The reported speed, for a chart: level through a silence, broken at a gap and at an impossible reading. */
export function* chartedSpeeds(sent: Line | undefined, track: CleanTrack, gaps: Period[]): Sliced<Series> {
  const [start = 0, end = 0] = [track.samples[0]?.time, track.samples.at(-1)?.time];
  const reported =
    sent && (sent.times[sent.times.length - 1] ?? -Infinity) >= start ? sent : yield* pacesOf(track);
  const charted: Series = { times: [], values: [] };
  const add = (time: number, value: number): void => {
    charted.times.push(time);
    charted.values.push(value);
  };
  function chart(index: number): void {
    const time = reported.times[index] ?? 0;
    const raw = reported.values[index] ?? NaN;
    const speed = raw >= 0 && raw <= DRIVING_LIMIT_KMH ? raw : NaN;
    const next = reported.times[index + 1];
    if ((next ?? Infinity) <= start) return;
    add(Math.max(time, start), speed);
    if (next !== undefined && next - time < HALT_S) return;
    const until = next === undefined ? end : next - 1;
    const gap = periodAt(gaps, (time + until) / 2);
    if (gap) add(Math.max(time, gap.start) + 1, NaN);
    else if (until > time) add(until, speed);
  }
  yield* inRanges(reported.times.length, (from, to) => {
    for (let index = from; index < to; index++) chart(index);
  });
  return charted;
}
