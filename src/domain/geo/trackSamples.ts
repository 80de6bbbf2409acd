import { type History, seriesReader } from '../series';
import { inRanges, type Sliced } from '../slices';
import type { StateKey } from '../state/keys';
import type { TrackSample } from './track';

export const TRACK_KEYS: readonly StateKey[] = ['latitude', 'longitude', 'speed'];

/**
 * One sample for each moment at which the car reported a coordinate, with the other values then in
 * force. An invalid coordinate stays NaN, so that `cleanTrack` counts the sample as hidden.
 */
export function* trackSamples(history: History): Sliced<TrackSample[]> {
  const latitudes = history.get('latitude');
  const longitudes = history.get('longitude');
  if (!latitudes || !longitudes) return [];
  const latitudeAt = seriesReader(latitudes);
  const longitudeAt = seriesReader(longitudes);
  const speedAt = seriesReader(history.get('speed'));

  const samples: TrackSample[] = [];
  let nextLatitude = 0;
  let nextLongitude = 0;
  let previous = NaN;
  yield* inRanges(latitudes.times.length + longitudes.times.length, (from, to) => {
    for (let step = from; step < to; step++) {
      const latitudeTime = latitudes.times[nextLatitude] ?? Infinity;
      const time = Math.min(latitudeTime, longitudes.times[nextLongitude] ?? Infinity);
      if (time === latitudeTime) nextLatitude++;
      else nextLongitude++;
      if (time === previous) continue;
      previous = time;

      const latitude = latitudeAt(time);
      const longitude = longitudeAt(time);
      if (latitude === undefined || longitude === undefined) continue;
      const speed = speedAt(time);
      samples.push({ time, latitude, longitude, speed: Number.isNaN(speed) ? undefined : speed });
    }
  });
  return samples;
}
