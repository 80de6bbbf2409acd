import { LEGS } from '../motion/journey';
import { forEachSliced, inRanges, type Sliced } from '../slices';
import type { TrackSample } from './track';

/** As numbers, samples pass between threads with no copying, and take a third of the memory. */
export type PackedSamples = Float64Array<ArrayBuffer>;

const [TIME, LATITUDE, LONGITUDE, SPEED, LEG] = [0, 1, 2, 3, 4];
const WIDTH = 5;

export const sampleCount = (cells: PackedSamples): number => cells.length / WIDTH;

/** A negative index counts from the end. */
export function sampleAt(cells: PackedSamples, index: number): TrackSample | undefined {
  const cell = (column: number): number => cells.at(WIDTH * index + column) ?? NaN;
  const leg = LEGS[cell(LEG)];
  const speed = Number.isNaN(cell(SPEED)) ? undefined : cell(SPEED);
  return leg && { time: cell(TIME), latitude: cell(LATITUDE), longitude: cell(LONGITUDE), speed, leg };
}

export function* packSamples(samples: readonly TrackSample[]): Sliced<PackedSamples> {
  const cells = new Float64Array(WIDTH * samples.length);
  yield* forEachSliced(samples, ({ time, latitude, longitude, speed = NaN, leg }, index) => {
    const at = WIDTH * index;
    cells[at + TIME] = time;
    cells[at + LATITUDE] = latitude;
    cells[at + LONGITUDE] = longitude;
    cells[at + SPEED] = speed;
    cells[at + LEG] = LEGS.indexOf(leg);
  });
  return cells;
}

export function* unpackSamples(cells: PackedSamples): Sliced<TrackSample[]> {
  const samples: TrackSample[] = [];
  yield* inRanges(sampleCount(cells), (from, to) => {
    for (let index = from; index < to; index++) {
      const sample = sampleAt(cells, index);
      if (sample) samples.push(sample);
    }
  });
  return samples;
}
