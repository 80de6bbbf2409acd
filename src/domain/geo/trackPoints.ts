import type { Line } from '../charts/line';
import type { Values } from '../motion/readings';
import type { StateKey } from '../state/keys';

/** All that the account of motion needs to find the line and its length. */
export const TRACK_KEYS: readonly StateKey[] = [
  'latitude',
  'longitude',
  'speed',
  'accuracy',
  'mileage',
  'mileage_source',
  'engine_running',
  'vehicle_status',
];

export interface TrackPoint {
  time: number;
  values: Values;
}

/** The points as they were stored, each with the values of its own second. An invalid value stays NaN. */
export function* trackPoints(history: ReadonlyMap<string, Line>): Generator<TrackPoint> {
  const readers = [...history].map(([key, series]) => ({ key, ...series, next: 0 }));
  for (;;) {
    let time = Infinity;
    // A read past an array's end would slow the whole loop down.
    for (const { times, next } of readers)
      if (next < times.length) time = Math.min(time, times[next] ?? time);
    if (time === Infinity) return;
    const values: Values = {};
    for (const reader of readers)
      if (reader.next < reader.times.length && reader.times[reader.next] === time)
        values[reader.key] = reader.values[reader.next++];
    yield { time, values };
  }
}
