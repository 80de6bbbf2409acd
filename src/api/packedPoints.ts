/** Points in a form that passes between threads cheaply: copying them as objects would cost as much as parsing them. */
import * as t from 'io-ts';
import type { Page } from './codecs';
import { endpoint } from './endpoint';
import { getLatestPoints } from './endpoints/points';
import type { Point, StateEntry } from './entities/point';

export interface PackedPoints {
  cars: string[];
  /** Keys and text values, each once. */
  words: string[];
  /** For each point the number of its entries, and then for each entry its key, flags, value and time. */
  cells: Float64Array<ArrayBuffer>;
}

const CELLS_PER_ENTRY = 4;
const VALID = 1;
const TEXT = 2;

export function packPoints(points: readonly Point[]): PackedPoints {
  const words = new Map<string, number>();
  function indexOf(word: string): number {
    const index = words.get(word) ?? words.size;
    words.set(word, index);
    return index;
  }
  const cells = new Float64Array(
    points.reduce((sum, { state }) => sum + 1 + CELLS_PER_ENTRY * state.length, 0),
  );
  let at = 0;
  for (const { state } of points) {
    cells[at++] = state.length;
    for (const { key, value, valid, updateAt } of state) {
      const isText = typeof value === 'string';
      cells[at++] = indexOf(key);
      cells[at++] = (valid ? VALID : 0) | (isText ? TEXT : 0);
      cells[at++] = isText ? indexOf(value) : value;
      cells[at++] = updateAt;
    }
  }
  return { cars: points.map(({ car }) => car.uuid), words: [...words.keys()], cells };
}

export function unpackPoints({ cars, words, cells }: PackedPoints): Point[] {
  let at = 0;
  const next = (): number => cells[at++] ?? NaN;
  return cars.map((uuid) => {
    const state: StateEntry[] = [];
    for (let left = next(); left > 0; left--) {
      const key = words[next()] ?? '';
      const flags = next();
      const value = flags & TEXT ? (words[next()] ?? '') : next();
      state.push({ key, value, valid: (flags & VALID) > 0, updateAt: next() });
    }
    return { car: { uuid }, state };
  });
}

type PackedPage = Page<Point> & { packed: PackedPoints };

/** No JSON holds a typed array, so a page with one has been decoded already. */
function isPacked(input: unknown): input is PackedPage {
  return (
    t.UnknownRecord.is(input) &&
    t.UnknownRecord.is(input.packed) &&
    input.packed.cells instanceof Float64Array
  );
}

/** The call for latest values, whose reply may come packed from another thread. */
export const getPackedLatest = endpoint({
  ...getLatestPoints,
  reply: new t.Type<Page<Point>, unknown>(
    'packedLatest',
    getLatestPoints.reply.is,
    (input, context) => {
      if (!isPacked(input)) return getLatestPoints.reply.validate(input, context);
      const { packed, ...page } = input;
      return t.success({ ...page, array: unpackPoints(packed) });
    },
    t.identity,
  ),
});
