import { type History, seriesReader } from '../series';
import type { StateKey } from '../state/keys';
import type { TrackSample } from './track';

export const TRACK_KEYS: readonly StateKey[] = ['latitude', 'longitude', 'speed'];

/**
 * One sample for each moment at which the car reported a coordinate, with the other values then in
 * force. An invalid coordinate stays NaN, so that `cleanTrack` counts the sample as hidden.
 */
export function trackSamples(history: History): TrackSample[] {
  const times = new Set(['latitude', 'longitude'].flatMap((key) => history.get(key)?.times ?? []));
  const latitudeAt = seriesReader(history.get('latitude'));
  const longitudeAt = seriesReader(history.get('longitude'));
  const speedAt = seriesReader(history.get('speed'));

  const samples: TrackSample[] = [];
  for (const time of Float64Array.from(times).sort()) {
    const latitude = latitudeAt(time);
    const longitude = longitudeAt(time);
    if (latitude === undefined || longitude === undefined) continue;
    const speed = speedAt(time);
    samples.push({ time, latitude, longitude, speed: Number.isNaN(speed) ? undefined : speed });
  }
  return samples;
}
