import { setImmediate as otherWork } from 'node:timers/promises';
import type { Period } from '#domain/period';
import type { Sample } from '../carState';
import { indexAfter, type Point, withPoints } from '../point';
import type { Stores } from '../stores';
import { BlockReader, decodeBlock, decodeBlocks, encodeBlock } from './blockCodec';
import { type Block, blockBefore, blockFrom, blocksFrom } from './blocks';

/** The search for a value that was last sent long ago ends after so many blocks. */
const BLOCKS_LOOKED_BACK = 500;

/** What there is of a period that ends between seconds. The blocks may reach beyond it. */
interface Stretch extends Period {
  blocks: Block[];
  unfiled: Point[];
}

async function* readStretches(
  { database, tails }: Stores,
  car: number,
  { start, stop }: Period,
): AsyncGenerator<Stretch> {
  // Taken first, so that points which are filed meanwhile are met twice rather than missed.
  const tail = tails.of(car, start).filter(({ time }) => time <= stop);
  for (let from = start; from <= stop; await otherWork()) {
    const blocks = (await blocksFrom(database.read, car, from)).filter((block) => block.start <= stop);
    const until = Math.min(stop, blocks.at(-1)?.stop ?? stop);
    yield { start: from, stop: until, blocks, unfiled: tail.splice(0, indexAfter(tail, until)) };
    from = until + 1;
  }
}

const pointsOf = (stretch: Stretch, isWanted?: (key: string) => boolean): Point[] =>
  withPoints(decodeBlocks(stretch.blocks, isWanted, stretch), stretch.unfiled);

/** A car's points of a period, both ends included, in time order and a block at a time. A batch ends between seconds. */
export async function* readHistory(
  stores: Stores,
  car: number,
  period: Period,
  isNeeded?: (key: string) => boolean,
): AsyncGenerator<Point[]> {
  for await (const stretch of readStretches(stores, car, period)) {
    const points = pointsOf(stretch, isNeeded);
    if (points.length > 0) yield points;
  }
}

/** As `readHistory`, for going through very many points. */
export async function* scanHistory(
  stores: Stores,
  car: number,
  period: Period,
  isWanted: (key: string) => boolean,
): AsyncGenerator<BlockReader> {
  for await (const stretch of readStretches(stores, car, period)) {
    const blocks = stretch.unfiled.length > 0 ? [{ data: encodeBlock(pointsOf(stretch)) }] : stretch.blocks;
    for (const { data } of blocks) yield new BlockReader(data, isWanted, stretch);
  }
}

/** The last value of each key from before a time. */
export async function readSamplesBefore(
  stores: Stores,
  car: number,
  time: number,
  keys: readonly string[],
): Promise<Sample[]> {
  const { database, tails, states } = stores;
  const found = new Map<string, Sample>();
  const sought = new Set<string>();
  for (const sample of states.of(car)?.samples((key) => keys.includes(key)) ?? []) {
    if (sample.time < time) found.set(sample.key, sample);
    else sought.add(sample.key);
  }
  const search = (points: readonly Point[]): void => {
    for (const point of points) {
      if (point.time >= time) return;
      for (const key of sought) {
        const value = point.values[key];
        if (value !== undefined && point.time >= (found.get(key)?.time ?? 0))
          found.set(key, { key, value, time: point.time });
      }
    }
  };

  const tail = tails.of(car);
  let block = (await blockFrom(database.read, car, time)) ?? (await blockBefore(database.read, car, time));
  for (let looked = 0; block && looked < BLOCKS_LOOKED_BACK; looked++) {
    search(decodeBlock(block.data, (key) => sought.has(key)));
    if ([...sought].every((key) => found.has(key))) break;
    await otherWork();
    block = await blockBefore(database.read, car, block.start);
  }
  search(tail);
  return [...found.values()];
}
