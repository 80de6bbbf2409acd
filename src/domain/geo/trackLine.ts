import { forEachSliced, inRanges, type Sliced } from '../slices';
import { unwrapLongitude } from './bounds';
import { RADIANS } from './position';
import type { CleanTrack, TrackSample } from './track';

/** The least speed of each band, in km/h. */
export const SPEED_BANDS = [0, 20, 40, 60, 90, 110] as const;
const UNKNOWN_BAND = SPEED_BANDS.length;
/** The bands of the legs that are drawn dashed. */
export const DASHED_BANDS = {
  gap: UNKNOWN_BAND + 1,
  carried: UNKNOWN_BAND + 2,
  unrecorded: UNKNOWN_BAND + 3,
};

/** A track on the Mercator plane, whose unit on both axes is a degree of longitude. */
export interface TrackLine {
  /** Runs on past ±180 across the antimeridian. */
  xs: Float64Array;
  ys: Float64Array;
  /** The speed band of the segment that leaves each point. */
  bands: Uint8Array;
  /** How far the line would shift without each point. */
  weights: Float32Array;
}

const MAP_EDGE_LATITUDE = 85.06;
/** About 20 cm: less than a pixel at the closest zoom. */
const NEGLIGIBLE = 2e-6;

export function mercatorY(latitude: number): number {
  const shown = Math.max(-MAP_EDGE_LATITUDE, Math.min(MAP_EDGE_LATITUDE, latitude));
  return Math.atanh(Math.sin(shown * RADIANS)) / RADIANS;
}

export const latitudeOf = (y: number): number => Math.atan(Math.sinh(y * RADIANS)) / RADIANS;

function bandOf(from: TrackSample, to: TrackSample, meters: number): number {
  if (to.leg !== 'road' && to.leg !== 'still') return DASHED_BANDS[to.leg];
  const reported = ((from.speed ?? NaN) + (to.speed ?? NaN)) / 2;
  const speed = Number.isNaN(reported) ? (meters / (to.time - from.time)) * 3.6 : reported;
  let band = -1;
  while (speed >= (SPEED_BANDS[band + 1] ?? NaN)) band++;
  return band < 0 ? UNKNOWN_BAND : band;
}

/** Douglas–Peucker that notes the tolerance at which each point goes, so one pass serves every zoom. */
function weigh(line: TrackLine, first: number, last: number, limit: number): void {
  const { xs, ys, weights } = line;
  const x = xs[first] ?? 0;
  const y = ys[first] ?? 0;
  const dx = (xs[last] ?? 0) - x;
  const dy = (ys[last] ?? 0) - y;
  const lengthSquared = dx * dx + dy * dy || 1;
  let farthest = -1;
  let most = NEGLIGIBLE ** 2;
  for (let index = first + 1; index < last; index++) {
    const px = (xs[index] ?? 0) - x;
    const py = (ys[index] ?? 0) - y;
    const along = Math.max(0, Math.min(1, (px * dx + py * dy) / lengthSquared));
    const offSquared = (px - along * dx) ** 2 + (py - along * dy) ** 2;
    if (offSquared <= most) continue;
    most = offSquared;
    farthest = index;
  }
  if (farthest < 0) return;
  const weight = Math.min(limit, Math.sqrt(most));
  weights[farthest] = weight;
  weigh(line, first, farthest, weight);
  weigh(line, farthest, last, weight);
}

export function* trackLine({
  samples,
  travelled,
}: Pick<CleanTrack, 'samples' | 'travelled'>): Sliced<TrackLine> {
  const count = samples.length;
  const line = {
    xs: new Float64Array(count),
    ys: new Float64Array(count),
    bands: new Uint8Array(count),
    weights: new Float32Array(count),
  };
  let x = samples[0]?.longitude ?? 0;
  yield* forEachSliced(samples, (sample, index) => {
    line.xs[index] = x = unwrapLongitude(sample.longitude, x);
    line.ys[index] = mercatorY(sample.latitude);
    const next = samples[index + 1];
    if (next) line.bands[index] = bandOf(sample, next, (travelled[index + 1] ?? 0) - (travelled[index] ?? 0));
  });
  yield* inRanges(count - 1, (first, last) => {
    line.weights[first] = line.weights[last] = Infinity;
    weigh(line, first, last, Infinity);
  });
  return line;
}
