/**
 * Nothing that the line could show in a few seconds of a proved trip changes whether the car is driving, so its fixes wait and
 * are drawn together. In a large fleet, fetching a car's line from memory costs more than adding a fix to it.
 */
import { MINUTE_S } from '../constants';
import type { Fix } from './fix';
import type { JourneyMemory } from './journey';
import type { Neighbours } from './neighbours';
import type { Path } from './path';

export interface Cruise {
  /** When the trip began. */
  since: number;
  until: number;
  /** Rows of time, latitude, longitude, speed and accuracy. */
  fixes: number[];
}

interface Line {
  neighbours: Neighbours;
  path: Path;
  journey: JourneyMemory;
}

const CRUISE_S = 20;
const WIDTH = 5;
const UNKNOWN = -1;

/** Its end is counted from the trip's start, so that cars take turns and a late point does not move all later ones. */
export function cruiseAt(time: number, { journey, path, neighbours }: Line): Cruise | undefined {
  const { moving } = journey;
  if (!moving?.isProved || moving.span.kind !== 'trip' || path.rest) return undefined;
  // A hop or a gap that the line has yet to come to may end the trip.
  if (neighbours.isHop || time - (journey.time ?? 0) > MINUTE_S) return undefined;
  const since = moving.span.start;
  return { since, until: time + CRUISE_S - ((time - since) % CRUISE_S), fixes: [] };
}

export function putOff({ fixes }: Cruise, fix: Fix): void {
  fixes.push(fix.time, fix.latitude, fix.longitude, fix.speed ?? UNKNOWN, fix.accuracy ?? UNKNOWN);
}

export function forEachPutOff({ fixes }: Cruise, take: (fix: Fix) => void): void {
  const known = (value = UNKNOWN): number | undefined => (value < 0 ? undefined : value);
  for (let at = 0; at < fixes.length; at += WIDTH)
    take({
      time: fixes[at] ?? 0,
      latitude: fixes[at + 1] ?? 0,
      longitude: fixes[at + 2] ?? 0,
      speed: known(fixes[at + 3]),
      accuracy: known(fixes[at + 4]),
    });
}
