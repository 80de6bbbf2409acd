/** Joins small blocks, and leaves a checkpoint at their end. Many cars share each statement. */
import type { Transaction } from '#server/platform/db/database';
import { listOf } from '#server/platform/db/listOf';
import { decodeBlocks } from '../history/blockCodec';
import { addBlocks, type Block, BLOCK_POINTS, lastBlocks, removeEach, toBlockRows } from '../history/blocks';
import type { Progress } from '../history/progress';
import { replaceCheckpoints } from './checkpoints';

interface Stretch {
  car: number;
  /** The second after the checkpoint that it follows. */
  since: number;
  before: Block | undefined;
  blocks: readonly Block[];
  /** The fold at its end. */
  memory: string;
}

const countOf = (blocks: readonly Block[]): number => blocks.reduce((sum, { count }) => sum + count, 0);

const joinedOf = ({ before, blocks }: Stretch): readonly Block[] =>
  before && before.count + countOf(blocks) <= BLOCK_POINTS ? [before, ...blocks] : blocks;

export async function pack(tx: Transaction, stretches: readonly Stretch[]): Promise<void> {
  const all = stretches.map((stretch) => ({ ...stretch, joined: joinedOf(stretch) }));
  const changed = all.filter(({ joined }) => joined.length > 1);
  await removeEach(
    tx,
    changed.flatMap(({ car, joined }) => joined.map(({ stop }) => [car, stop])),
  );
  await replaceCheckpoints(
    tx,
    all.map(({ car, since, joined, memory }) => ({
      car,
      since: Math.min(since, joined[0]?.start ?? since),
      time: joined.at(-1)?.stop ?? since,
      memory,
    })),
  );
  await addBlocks(
    tx,
    changed.flatMap(({ car, joined }) => toBlockRows(car, decodeBlocks(joined))),
  );
}

/** With no late point, filing has already stored what going through the points again would give. */
export const needsOnlyPacking = (progress: Progress): progress is Progress & { memory: string } =>
  progress.dueAt !== null &&
  progress.lateSince === null &&
  progress.memory !== null &&
  progress.backlog < 1.5 * BLOCK_POINTS;

/** Settles the first of them, until it has packed so many points. */
export async function packFiled(
  tx: Transaction,
  progresses: readonly (Progress & { memory: string })[],
  mostPoints: number,
): Promise<void> {
  if (progresses.length === 0) return;
  const byCar = await lastBlocks(
    tx.db,
    progresses.map(({ car, settledUntil, keptFrom }) => [car, Math.max(settledUntil, keptFrom)]),
  );
  const stretches: Stretch[] = [];
  let points = 0;
  for (const { car, settledUntil, memory } of progresses) {
    const blocks = byCar.get(car) ?? [];
    const before = blocks[0]?.stop === settledUntil ? blocks.shift() : undefined;
    const stretch = { car, since: settledUntil + 1, before, blocks, memory };
    stretches.push(stretch);
    if ((points += countOf(joinedOf(stretch))) >= mostPoints) break;
  }
  await tx.send(
    tx.db
      .updateTable('carStates')
      .set((eb) => ({ settledUntil: eb.ref('filedUntil'), dueAt: null, backlog: 0 }))
      .where('car', 'in', listOf(stretches.map(({ car }) => car)))
      .compile(),
  );
  await pack(
    tx,
    stretches.filter(({ blocks }) => blocks.length > 0),
  );
}
