import { setImmediate as otherWork } from 'node:timers/promises';
import { DAY_S } from '#domain/constants';
import type { Transaction } from '#server/platform/db/database';
import { nowSeconds } from '#server/platform/time';
import { readCheckpoint, replaceCheckpoints } from '../findings/checkpoints';
import { Fold } from '../findings/fold';
import { settleCar } from '../findings/settle';
import type { Stores } from '../stores';
import { decodeBlock, decodeBlocks } from './blockCodec';
import {
  addBlocks,
  blockBefore,
  blockFrom,
  blocksFrom,
  keptBlocks,
  removeBlocks,
  toBlockRows,
} from './blocks';
import { readProgress } from './progress';

/** One short transaction's worth, so that other writes take their turns in between. */
const BLOCKS_PER_DELETE = 200;

/** Points from before this are not kept. With no limit, none is that old. */
export function oldestKept(keepDays = 0): number {
  return keepDays > 0 ? nowSeconds() - keepDays * DAY_S : 0;
}

/** Leaves a checkpoint at the cut, so that what follows can be worked out again without the points before. */
async function cutAt(stores: Stores, tx: Transaction, car: number, before: number): Promise<void> {
  const { settledUntil, keptFrom } = await readProgress(tx.db, car);
  const cut = Math.min(before - 1, settledUntil);
  if (cut < keptFrom) return;
  const checkpoint = await readCheckpoint(tx.db, car, cut, keptFrom);
  const fold = new Fold(stores, car, checkpoint.memory);
  for (let from = checkpoint.time + 1; from <= cut;) {
    const blocks = await blocksFrom(tx.db, car, from);
    for (const point of decodeBlocks(blocks)) if (point.time <= cut) fold.add(point);
    from = (blocks.at(-1)?.stop ?? cut) + 1;
  }
  // A way is a track in short, so it goes with its points.
  await tx.db.deleteFrom('ways').where('car', '=', car).where('start', '<=', cut).execute();
  await replaceCheckpoints(tx, [{ car, since: 0, time: cut, memory: JSON.stringify(fold.memory) }]);

  const block = await blockFrom(tx.db, car, cut + 1);
  if (block && block.start <= cut) {
    const kept = decodeBlock(block.data).filter(({ time }) => time > cut);
    await removeBlocks(tx, car, block.stop, block.stop);
    await addBlocks(tx, toBlockRows(car, kept));
  }
  await tx.db
    .updateTable('carStates')
    .set({ keptFrom: cut + 1 })
    .where('car', '=', car)
    .execute();
  tx.record('historyChanged', { car });
}

/** Says whether there were any. */
async function deleteCutBlocks(tx: Transaction, car: number): Promise<boolean> {
  const { keptFrom } = await readProgress(tx.db, car);
  if (!(await blockBefore(tx.db, car, keptFrom))) return false;
  const blocks = tx.db.selectFrom('blocks').select('stop').where('car', '=', car).orderBy('stop');
  const last = await blocks.limit(1).offset(BLOCKS_PER_DELETE).executeTakeFirst();
  await removeBlocks(tx, car, 0, Math.min(last?.stop ?? Infinity, keptFrom - 1));
  return true;
}

/** Deletes the points from before a time. The trips, totals and events that were found in them stay. */
export async function purgeHistory(stores: Stores, before: number, signal?: AbortSignal): Promise<void> {
  const { database, cars, tails } = stores;
  for (const { id } of cars.all()) {
    if (signal?.aborted) return;
    await otherWork();
    const oldest = keptBlocks(database.read, id).select('start').orderBy('stop');
    const { start = Infinity } = (await oldest.limit(1).executeTakeFirst()) ?? {};
    if (Math.min(start, tails.of(id)[0]?.time ?? Infinity) >= before) continue;
    await settleCar(stores, id);
    await database.write((tx) => cutAt(stores, tx, id, before));
    while (!database.dropHistory && (await database.write((tx) => deleteCutBlocks(tx, id))))
      await otherWork();
  }
  await database.dropHistory?.(before);
}
