import { map } from 'rxjs';
import type { ReplyOf } from '#api/endpoint';
import { getLatestCells } from '#api/endpoints/compact';
import type { Point, StateEntry } from '#api/entities/point';
import { chunks } from '#domain/chunks';
import type { LatestSource } from './latestValues';
import type { Rest } from './rest';

/** Merging so many is a short task for the page. */
const CARS_PER_READ = 2000;

/** `cars` are those that were asked for. */
function pointsOfCells(
  cars: readonly string[],
  { time, keys, cells }: ReplyOf<typeof getLatestCells>,
): Point[] {
  let at = 0;
  return cars.map((uuid) => {
    const state: StateEntry[] = [];
    for (let left = cells[at++] ?? 0; left > 0; left--, at += 3) {
      const updateAt = time - (cells[at + 2] ?? 0);
      state.push({ key: keys[cells[at] ?? 0] ?? '', value: cells[at + 1] ?? NaN, valid: true, updateAt });
    }
    return { car: { uuid }, state };
  });
}

/** The built-in server's quicker way to the latest values of many cars. */
export const compactLatest = (rest: Rest): LatestSource => ({
  split: (cars) => chunks(cars, CARS_PER_READ),
  read: (args) =>
    rest(getLatestCells, args).pipe(
      map((outcome) =>
        outcome.ok
          ? { ok: true, reply: { array: pointsOfCells(args.uuidCarArray, outcome.reply) } }
          : outcome,
      ),
    ),
});
