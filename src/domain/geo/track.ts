import { MINUTE_S } from '../constants';
import { finish, forEachSliced, type Sliced } from '../slices';
import { type Bounds, boundsOf } from './bounds';
import { distanceMeters, isPlausiblePosition, type Position } from './position';

export interface TrackSample extends Position {
  /** Unix seconds. */
  time: number;
  /** Kilometres an hour. */
  speed?: number;
}

export interface CleanTrack<Sample extends TrackSample = TrackSample> {
  /** The believable samples, unchanged, oldest first. */
  samples: Sample[];
  hiddenCount: number;
  distanceMeters: number;
  /** Metres from the start to each sample. */
  travelled: Float64Array;
  /** Absent when no sample is kept. */
  bounds: Bounds | undefined;
  /** The highest believable speed that the car reported, in km/h. */
  topSpeed: number | undefined;
}

export const DRIVING_LIMIT_KMH = 350;
/** A car that was silent for long may have travelled as cargo, even by air. */
const FREIGHT_LIMIT_KMH = 1000;
const LONG_SILENCE_S = 30 * MINUTE_S;
/** Covers receiver noise, and times rounded to a second. */
const TOLERANCE_M = 150;
/** How many recent samples, and ends of broken-off sequences, a sample may follow. It keeps the work linear. */
const LOOK_BACK = 6;

export function canReach(from: TrackSample, to: TrackSample): boolean {
  const seconds = to.time - from.time;
  const limitKmh = seconds < LONG_SILENCE_S ? DRIVING_LIMIT_KMH : FREIGHT_LIMIT_KMH;
  return distanceMeters(from, to) <= (limitKmh / 3.6) * seconds + TOLERANCE_M;
}

/**
 * The longest sequence in which each sample can be reached from the one before. Comparing with the last kept
 * sample alone would trust a wrong first fix and hide the true track after it.
 */
function* longestDrivable<Sample extends TrackSample>(samples: Sample[]): Sliced<Sample[]> {
  const lengths = new Int32Array(samples.length);
  const predecessors = new Int32Array(samples.length).fill(-1);
  const lengthAt = (index: number): number => lengths[index] ?? 0;
  let longest = -1;

  const tryToExtend = (candidate: number, index: number, sample: Sample): boolean => {
    const from = samples[candidate];
    if (!from || lengthAt(candidate) < lengthAt(index) || !canReach(from, sample)) return false;
    lengths[index] = lengthAt(candidate) + 1;
    predecessors[index] = candidate;
    return true;
  };

  const looseEnds: number[] = [];
  yield* forEachSliced(samples, (sample, index) => {
    lengths[index] = 1;
    if (!tryToExtend(longest, index, sample)) {
      for (let back = 1; back <= Math.min(index, LOOK_BACK); back++) tryToExtend(index - back, index, sample);
      for (const end of looseEnds) tryToExtend(end, index, sample);
    }
    if (predecessors[index] !== index - 1) looseEnds.push(index - 1);
    if (looseEnds.length > LOOK_BACK) looseEnds.shift();
    if (lengthAt(index) > lengthAt(longest)) longest = index;
  });

  const kept = new Uint8Array(samples.length);
  for (let index = longest; index >= 0; index = predecessors[index] ?? -1) kept[index] = 1;
  return samples.filter((_, index) => kept[index]);
}

/** Leaves out samples with no fix and jumps that no car can make, and measures what remains. */
export function* cleanInSlices<Sample extends TrackSample>(
  raw: readonly Sample[],
): Sliced<CleanTrack<Sample>> {
  const located = raw.filter((sample) => Number.isFinite(sample.time) && isPlausiblePosition(sample));
  yield;
  const samples = yield* longestDrivable(located.sort((a, b) => a.time - b.time));

  const travelled = new Float64Array(samples.length);
  let meters = 0;
  let topSpeed: number | undefined;
  let previous: Sample | undefined;
  yield* forEachSliced(samples, (sample, index) => {
    if (previous) meters += distanceMeters(previous, sample);
    travelled[index] = meters;
    const { speed } = sample;
    if (speed !== undefined && speed <= DRIVING_LIMIT_KMH && speed >= (topSpeed ?? 0)) topSpeed = speed;
    previous = sample;
  });

  return {
    samples,
    hiddenCount: raw.length - samples.length,
    distanceMeters: meters,
    travelled,
    bounds: boundsOf(samples),
    topSpeed,
  };
}

export function cleanTrack<Sample extends TrackSample>(raw: readonly Sample[]): CleanTrack<Sample> {
  return finish(cleanInSlices(raw));
}
