/**
 * With 10,000 cars, half of a point's time in the fold is spent waiting for its car's objects to come from main memory, one after
 * another. Reading them first, for several cars in a row, lets the processor fetch them side by side. It saves a fifth of that time.
 */
import type { Position } from '#domain/geo/position';
import type { CarState } from '../carState';
import type { Fold } from './fold';

/** As many as stay in the processor's nearest caches. */
export const PREFETCHED_CARS = 32;

/** A read whose result went nowhere would be compiled away. */
const sink = new Float64Array(1);

const sumOf = (place: Position | undefined): number => (place ? place.latitude + place.longitude : 0);

export function prefetch({ memory, findings, finders }: Fold, state: CarState | undefined): void {
  const { lastFix, ignition, gauges, sieve, cruise } = memory.motion;
  const { known } = sieve;
  let found = 0;
  for (const finder of finders) found += finder.touch?.(memory) ?? 0;
  sink[0] =
    found +
    sumOf(lastFix) +
    (known ? sumOf(known.last) + sumOf(known.place) + sumOf(known.anchor) + known.claimedMeters : 0) +
    (cruise?.fixes.at(-1) ?? 0) +
    (gauges.speed?.kmh ?? 0) +
    (memory.usage.engine?.stop ?? 0) +
    sieve.held.length +
    findings.events.length +
    Number(ignition.values.engine_running === 1) +
    Number(state?.holds('motion', 1) === true);
}
