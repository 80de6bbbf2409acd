/**
 * A block is deflated. It is a line of JSON that names its columns, and then runs of whole numbers: the points' times,
 * their shapes, and each column that decimal places give back exactly. A run holds the differences of its numbers.
 */
import type { Period } from '#domain/period';
import type { StateValue } from '#domain/state/keys';
import { hasKeys, type Point, type Values } from '../point';
import type { Bytes } from '../tables';
import { deflate, inflate } from './deflate';
import { RunReader, RunWriter } from './runs';

/** Its run begins `at` so many bytes after the line. Without one, it has its values. */
type Column = [key: string, at: number, digits: number] | [key: string, values: StateValue[]];

/** A shape is the columns that a point has, in its own order. */
type Header = [count: number, shapesAt: number, shapes: number[][], columns: Column[]];

interface Collected {
  index: number;
  values: StateValue[];
}

interface Shape {
  index: number;
  keys: string[];
  columns: Collected[];
}

const MAX_DIGITS = 7;
/** So small a block will be joined with later ones, and is deflated then. */
const SMALL_BYTES = 2048;
const LINE_END = 0x0a;
const EVER = { start: -Infinity, stop: Infinity };

const fits = (value: StateValue | undefined, scale: number): boolean =>
  typeof value === 'number' &&
  Math.round(value * scale) / scale === value &&
  Math.abs(value * scale) < 2 ** 50;

/** The fewest decimal places that keep every value. */
export function digitsOf(values: readonly StateValue[]): number | undefined {
  for (let digits = 0, scale = 1; digits <= MAX_DIGITS; digits++, scale *= 10) {
    let at = 0;
    while (fits(values[at], scale)) at++;
    if (at === values.length) return digits;
  }
  return undefined;
}

export function encodeBlock(points: readonly Point[]): Buffer {
  const columns = new Map<string, Collected>();
  const shapes = new Map<string, Shape>();
  const shapeWith = (keys: string[]): Shape => {
    const own = keys.map((key) => {
      const column = columns.get(key) ?? { index: columns.size, values: [] };
      columns.set(key, column);
      return column;
    });
    const name = own.map(({ index }) => index).join();
    const shape = shapes.get(name) ?? { index: shapes.size, keys, columns: own };
    shapes.set(name, shape);
    return shape;
  };
  let last: Shape | undefined;
  const shapeOf = points.map(({ values }) => {
    if (!last || !hasKeys(values, last.keys)) last = shapeWith(Object.keys(values));
    let at = 0;
    for (const key in values) last.columns[at++]?.values.push(values[key] ?? '');
    return last.index;
  });

  const runs = new RunWriter();
  runs.add(points.map(({ time }) => time));
  const header: Header = [
    points.length,
    runs.add(shapeOf),
    [...shapes.values()].map((shape) => shape.columns.map(({ index }) => index)),
    [...columns].map(([key, { values }]): Column => {
      const digits = digitsOf(values);
      return digits === undefined ? [key, values] : [key, runs.add(values, 10 ** digits), digits];
    }),
  ];
  return deflate(Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), runs.written]), SMALL_BYTES);
}

/** A column at the point that its block's reader has come to. */
export interface Cell {
  readonly key: string;
  /** Its value, unless that is `text`. They are apart so that V8 need not make an object of each number. */
  number: number;
  text: string | undefined;
}

class ColumnReader implements Cell {
  readonly key: string;
  number = NaN;
  text: string | undefined;
  private readonly run: RunReader | undefined;
  private readonly scale: number;
  private readonly values: Iterator<StateValue, undefined> | undefined;

  constructor(runs: Buffer, [key, source, digits = 0]: Column) {
    this.key = key;
    this.scale = 10 ** digits;
    if (typeof source === 'number') this.run = new RunReader(runs, source);
    else this.values = source.values();
  }

  next(): void {
    if (this.run) this.number = this.run.next() / this.scale;
    else {
      const value = this.values?.next().value;
      this.text = typeof value === 'string' ? value : undefined;
      this.number = Number(value);
    }
  }
}

/** Goes through the points of a block that lie in a period, and makes no object for them. */
export class BlockReader {
  time = 0;
  /** Those of the wanted keys. Points with the same keys share the list. */
  cells: readonly Cell[] = [];
  private left: number;
  private readonly times: RunReader;
  private readonly shapeOf: RunReader;
  private readonly shapes: ColumnReader[][];

  constructor(
    data: Bytes,
    isWanted: (key: string) => boolean = () => true,
    private readonly period: Period = EVER,
  ) {
    const bytes = inflate(data);
    const lineEnd = bytes.indexOf(LINE_END);
    const [count, shapesAt, shapes, columns]: Header = JSON.parse(bytes.toString('utf8', 0, lineEnd));
    const runs = bytes.subarray(lineEnd + 1);
    const readers = columns.map((column) =>
      isWanted(column[0]) ? new ColumnReader(runs, column) : undefined,
    );
    this.left = count;
    this.times = new RunReader(runs, 0);
    this.shapeOf = new RunReader(runs, shapesAt);
    this.shapes = shapes.map((shape) => shape.flatMap((index) => readers[index] ?? []));
  }

  /** Moves to the next point. Says whether there is one. */
  next(): boolean {
    while (this.left-- > 0) {
      const columns = this.shapes[this.shapeOf.next()] ?? [];
      for (const column of columns) column.next();
      this.cells = columns;
      this.time = this.times.next();
      if (this.time >= this.period.start) return this.time <= this.period.stop;
    }
    return false;
  }
}

/** Gives every point of the period, with only the wanted keys. */
export function decodeBlocks(
  blocks: readonly { data: Bytes }[],
  isWanted?: (key: string) => boolean,
  period?: Period,
): Point[] {
  const points: Point[] = [];
  for (const { data } of blocks) {
    for (const reader = new BlockReader(data, isWanted, period); reader.next();) {
      const values: Values = {};
      for (const { key, number, text } of reader.cells) values[key] = text ?? number;
      points.push({ time: reader.time, values });
    }
  }
  return points;
}

export const decodeBlock = (data: Bytes, isWanted?: (key: string) => boolean): Point[] =>
  decodeBlocks([{ data }], isWanted);
