import { countBy, countUpTo, type Line } from '../charts/line';
import type { Period } from '../period';
import { unwrapLongitude } from './bounds';
import { bearingDegrees, type Position } from './position';
import type { PreparedTrack } from './trackPrepared';
import { sampleAt, sampleCount } from './trackSamples';

interface Place extends Position {
  /** Absent where the car does not move. */
  heading: number | undefined;
  /** From the start of the track. */
  meters: number;
}

/** Playback takes no longer than this to cross a stop or a gap. */
const LULL_S = 1;

/** Where the car was at a moment. Before and after its track it stands at the nearer end. */
export function placeAt(
  { samples, travelled }: Pick<PreparedTrack, 'samples' | 'travelled'>,
  time: number,
): Place | undefined {
  const last = countBy(sampleCount(samples), (at) => sampleAt(samples, at)?.time, time) - 1;
  const index = Math.max(0, Math.min(last, sampleCount(samples) - 2));
  const from = sampleAt(samples, index);
  if (!from) return undefined;
  const to = sampleAt(samples, index + 1) ?? from;

  const share = time >= to.time ? 1 : time <= from.time ? 0 : (time - from.time) / (to.time - from.time);
  const between = (a: number, b: number): number => a + (b - a) * share;
  const before = travelled[index] ?? 0;
  const after = travelled[index + 1] ?? before;
  return {
    latitude: between(from.latitude, to.latitude),
    longitude: unwrapLongitude(between(from.longitude, unwrapLongitude(to.longitude, from.longitude)), 0),
    heading: after > before ? bearingDegrees(from, to) : undefined,
    meters: between(before, after),
  };
}

/** The value last reported by that moment, unless it was invalid. */
export function reportedAt(series: Line | undefined, time: number): number | undefined {
  const value = series?.values[countUpTo(series.times, time) - 1];
  return Number.isNaN(value) ? undefined : value;
}

/** The one that holds the moment, among periods in time order. */
export function periodAt<Item extends Period>(periods: readonly Item[], time: number): Item | undefined {
  const period = periods[countBy(periods.length, (at) => periods[at]?.start, time) - 1];
  return period && time < period.stop ? period : undefined;
}

/** The playhead after `elapsed` real seconds. It hurries through `lulls`, but never past their end. */
export function advance(time: number, elapsed: number, rate: number, lulls: readonly Period[]): number {
  const lull = periodAt(lulls, time);
  const hurried = lull ? Math.min(lull.stop, time + ((lull.stop - lull.start) * elapsed) / LULL_S) : time;
  return Math.max(hurried, time + elapsed * rate);
}
