import { type Insertable, type Kysely, type SelectQueryBuilder, sql } from 'kysely';
import { isPlausiblePosition } from '#domain/geo/position';
import { chunksOf } from '#server/platform/db/chunks';
import type { Transaction } from '#server/platform/db/database';
import { either, wholeRowsOf } from '#server/platform/db/dialects';
import type { Schema } from '#server/platform/db/schema';
import { indexAfter, type Point } from '../point';
import type { Bytes } from '../tables';
import { encodeBlock } from './blockCodec';

/** Large enough to pack well, and small enough to be gone through in one turn of the event loop. */
export const BLOCK_POINTS = 2000;

export interface Block {
  start: number;
  stop: number;
  count: number;
  data: Bytes;
}

type BlockRow = Insertable<Schema['blocks']>;

const BLOCKS_READ_AT_ONCE = 4;
const BLOCKS_PER_LOOK = 500;

function toRow(car: number, points: readonly Point[]): BlockRow {
  let [south, west, north, east] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { values } of points) {
    const latitude = Number(values.latitude);
    const longitude = Number(values.longitude);
    if (!isPlausiblePosition({ latitude, longitude })) continue;
    south = Math.min(south, latitude);
    north = Math.max(north, latitude);
    west = Math.min(west, longitude);
    east = Math.max(east, longitude);
  }
  const box =
    south <= north ? { south, west, north, east } : { south: null, west: null, north: null, east: null };
  const [start, stop] = [points[0]?.time ?? 0, points.at(-1)?.time ?? 0];
  return { car, start, stop, count: points.length, ...box, data: encodeBlock(points) };
}

/** Points that are too many for one block are cut evenly, between seconds. */
export function toBlockRows(car: number, points: readonly Point[]): BlockRow[] {
  const size = Math.ceil(points.length / Math.max(1, Math.round(points.length / BLOCK_POINTS)));
  const rows: BlockRow[] = [];
  for (let from = 0, to = 0; from < points.length; from = to) {
    to = indexAfter(points, points[from + size - 1]?.time ?? Infinity);
    rows.push(toRow(car, points.slice(from, to)));
  }
  return rows;
}

export async function addBlocks(tx: Transaction, rows: readonly BlockRow[]): Promise<void> {
  tx.makeRoomForHistory?.(rows.map(({ stop }) => stop));
  for (const chunk of chunksOf(rows)) await tx.send(tx.db.insertInto('blocks').values(chunk).compile());
}

/** Where history is partitioned, blocks that are cut off stay until their whole partition is dropped. */
export function keptBlocks(db: Kysely<Schema>, car: number): SelectQueryBuilder<Schema, 'blocks', object> {
  const isKept = either<boolean>(
    sql`true`,
    sql`stop >= coalesce((select keptFrom from carStates where car = ${car}), 0)`,
  );
  return db.selectFrom('blocks').where('car', '=', car).where(isKept);
}

/** Removes those that end from `first` to `last`. */
export async function removeBlocks(tx: Transaction, car: number, first: number, last: number): Promise<void> {
  await tx.db
    .deleteFrom('blocks')
    .where('car', '=', car)
    .where('stop', '>=', first)
    .where('stop', '<=', last)
    .execute();
}

export async function removeEach(
  tx: Transaction,
  keys: readonly (readonly [car: number, stop: number])[],
): Promise<void> {
  if (keys.length === 0) return;
  await tx.send(
    sql`delete from blocks where (car, stop) in ${wholeRowsOf(['id', 'until'], keys)}`.compile(tx.db),
  );
}

/** By car, in time order: all those that end at its time or later. */
export async function lastBlocks(
  db: Kysely<Schema>,
  times: readonly (readonly [car: number, time: number])[],
): Promise<Map<number, Block[]>> {
  const { rows } = await sql<Block & { car: number }>`
    select car, start, stop, count, data from ${wholeRowsOf(['id', 'since'], times)} as given cross join blocks
    where car = id and stop >= since order by stop`.execute(db);
  const byCar = new Map(times.map(([car]) => [car, new Array<Block>()]));
  for (const block of rows) byCar.get(block.car)?.push(block);
  return byCar;
}

/** The first block that ends at the time or later. */
export function blockFrom(db: Kysely<Schema>, car: number, time: number): Promise<Block | undefined> {
  return keptBlocks(db, car)
    .select(['start', 'stop', 'count', 'data'])
    .where('stop', '>=', time)
    .orderBy('stop')
    .limit(1)
    .executeTakeFirst();
}

/** A block that is half full goes alone. */
function countFitting(blocks: readonly { count: number }[]): number {
  let total = 0;
  const end = blocks.findIndex(({ count }, index) => {
    const isFull = total >= (index === 1 ? BLOCK_POINTS / 2 : BLOCK_POINTS);
    total += count;
    return index > 0 && (isFull || total >= 1.5 * BLOCK_POINTS);
  });
  return end < 0 ? blocks.length : end;
}

/** As many blocks as hold about `BLOCK_POINTS`, of those that end at the time or later. */
export async function blocksFrom(db: Kysely<Schema>, car: number, time: number): Promise<Block[]> {
  const blocks = keptBlocks(db, car).where('stop', '>=', time).orderBy('stop');
  const whole = blocks.select(['start', 'stop', 'count', 'data']);
  const firsts = await whole.limit(BLOCKS_READ_AT_ONCE).execute();
  const fitting = countFitting(firsts);
  if (fitting < BLOCKS_READ_AT_ONCE) return firsts.slice(0, fitting);
  // By number and not by time, since they may have been joined with later ones by now.
  return whole.limit(countFitting(await blocks.select('count').limit(BLOCKS_PER_LOOK).execute())).execute();
}

/** The last block that ends before the time. */
export function blockBefore(db: Kysely<Schema>, car: number, time: number): Promise<Block | undefined> {
  return keptBlocks(db, car)
    .select(['start', 'stop', 'count', 'data'])
    .where('stop', '<', time)
    .orderBy('stop', 'desc')
    .limit(1)
    .executeTakeFirst();
}
