import { type Kysely, sql } from 'kysely';
import { wholeRowsOf } from '#server/platform/db/dialects';
import { listOf } from '#server/platform/db/listOf';
import type { Transaction } from '#server/platform/db/database';
import type { Schema } from '#server/platform/db/schema';
import { deflate, inflate } from '../history/deflate';
import type { FoldMemory } from './fold';

/** The last one at or before `time`. With none, a fold starts afresh at the oldest point that is kept. */
export async function readCheckpoint(
  db: Kysely<Schema>,
  car: number,
  time: number,
  keptFrom: number,
): Promise<{ time: number; memory?: FoldMemory }> {
  const row = await db
    .selectFrom('checkpoints')
    .select(['time', 'memory'])
    .where('car', '=', car)
    .where('time', '<=', time)
    .orderBy('time', 'desc')
    .limit(1)
    .executeTakeFirst();
  return row
    ? { time: row.time, memory: JSON.parse(inflate(row.memory).toString()) }
    : { time: keptFrom - 1 };
}

/** Each takes the place of its car's others from `since` to its own time. */
export async function replaceCheckpoints(
  { db, send }: Transaction,
  checkpoints: readonly { car: number; since: number; time: number; memory: string }[],
): Promise<void> {
  if (checkpoints.length === 0) return;
  const given = wholeRowsOf(
    ['id', 'since', 'until'],
    checkpoints.map(({ car, since, time }) => [car, since, time]),
  );
  await send(
    sql`
    delete from checkpoints where car in ${listOf(checkpoints.map(({ car }) => car))} and (car, time) in (
      select car, time from ${given} as given cross join checkpoints where car = id and time >= since and time <= until
    )`.compile(db),
  );
  await send(
    db
      .insertInto('checkpoints')
      .values(
        checkpoints.map(({ car, time, memory }) => ({ car, time, memory: deflate(Buffer.from(memory)) })),
      )
      .compile(),
  );
}
