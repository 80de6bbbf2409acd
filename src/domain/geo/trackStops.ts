import { MINUTE_S } from '../constants';
import type { Period } from '../period';
import { forEachSliced, type Sliced } from '../slices';
import { distanceMeters, type Position } from './position';
import type { TrackSample } from './track';

export interface Stop extends Period, Position {}

/** Longer than a red light. */
export const STOP_MIN_S = 3 * MINUTE_S;
/** The fix of a standing car wanders about this far. */
const STOP_RADIUS_M = 50;
/** A car that reports again this near to where it fell silent was standing there. */
const PULL_AWAY_M = 1000;
const PULL_AWAY_MPS = 8;

const isSilence = (from: TrackSample, to: TrackSample): boolean => to.time - from.time >= STOP_MIN_S;

/** The car fell silent and turned up elsewhere, so its route and speed are unknown. */
export function isGap(from: TrackSample, to: TrackSample): boolean {
  return isSilence(from, to) && distanceMeters(from, to) > PULL_AWAY_M;
}

/** When the car left one sample for the next. A parked car sends no coordinates until it is moving again. */
export function departureTime(from: TrackSample, to: TrackSample): number {
  if (!isSilence(from, to) || isGap(from, to)) return from.time;
  return to.time - Math.round(distanceMeters(from, to) / PULL_AWAY_MPS);
}

export function* findStops(samples: readonly TrackSample[]): Sliced<Stop[]> {
  const stops: Stop[] = [];
  const [first] = samples;
  if (!first) return stops;
  let arrival = first;
  let latest = first;

  const leaveAt = (stop: number): void => {
    const { time: start, latitude, longitude } = arrival;
    if (stop - start >= STOP_MIN_S) stops.push({ start, stop, latitude, longitude });
  };
  yield* forEachSliced(samples, (sample) => {
    if (distanceMeters(arrival, sample) > STOP_RADIUS_M) {
      leaveAt(departureTime(latest, sample));
      arrival = sample;
    }
    latest = sample;
  });
  leaveAt(latest.time);
  return stops;
}

export function* findGaps(samples: readonly TrackSample[]): Sliced<Period[]> {
  const gaps: Period[] = [];
  yield* forEachSliced(samples, (from, index) => {
    const to = samples[index + 1];
    if (to && isGap(from, to)) gaps.push({ start: from.time, stop: to.time });
  });
  return gaps;
}
