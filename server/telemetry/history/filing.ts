/** Moves cars' tails into blocks, after which their change records can go. */
import { addTrips } from '#server/telemetry/trips/store';
import type { Insertable } from 'kysely';
import { DAY_S } from '#domain/constants';
import { chunksOf } from '#server/platform/db/chunks';
import type { Transaction } from '#server/platform/db/database';
import type { Schema } from '#server/platform/db/schema';
import { nowSeconds } from '#server/platform/time';
import { type Findings, isNews } from '../findings/fold';
import { indexAfter, type Point, withPoints } from '../point';
import type { Stores } from '../stores';
import { decodeBlock } from './blockCodec';
import { addBlocks, BLOCK_POINTS, blockFrom, removeBlocks, toBlockRows } from './blocks';
import { type Progress, readProgresses } from './progress';

/** One short transaction's worth. */
const PER_FILING = { cars: 25, points: 2000 };
/** Bounds the memory, and what a start after a crash has to read. More may wait while devices do. */
const MOST_UNFILED_POINTS = { calm: 500_000, pressed: 800_000 };

/** A late point joins the block that holds its time, or else the next one. */
async function fileLate(tx: Transaction, progress: Progress, late: readonly Point[]): Promise<void> {
  const { car } = progress;
  for (let next = 0; next < late.length;) {
    const block = await blockFrom(tx.db, car, late[next]?.time ?? 0);
    const joining = late.slice(next, (next = indexAfter(late, block?.stop ?? Infinity)));
    if (block) await removeBlocks(tx, car, block.stop, block.stop);
    await addBlocks(tx, toBlockRows(car, withPoints(block ? decodeBlock(block.data) : [], joining)));
  }
  const news = late.filter(({ values }) => isNews(values));
  const [first, last] = [news[0], news.at(-1)];
  if (!first || !last) return;
  progress.settledUntil = Math.min(progress.settledUntil, first.time - 1);
  progress.lateSince = Math.min(progress.lateSince ?? Infinity, first.time);
  progress.lateUntil = Math.max(progress.lateUntil ?? 0, last.time);
  progress.dueAt = nowSeconds();
}

/** Brings each progress up to date. */
export async function fileTails(
  stores: Stores,
  tx: Transaction,
  progresses: readonly Progress[],
): Promise<void> {
  const { tails, states, folds } = stores;
  const added: [number, Point[]][] = [];
  const rows: Insertable<Schema['carStates']>[] = [];
  const found: [number, Findings][] = [];
  for (const progress of progresses) {
    const { car } = progress;
    const tail = tails.of(car);
    if (tail.length === 0) continue;
    const { memory, findings } = folds.of(progress);
    found.push([car, findings]);
    progress.memory = JSON.stringify(memory);
    const lateCount = indexAfter(tail, progress.filedUntil);
    await fileLate(tx, progress, tail.slice(0, lateCount));

    const fresh = tail.slice(lateCount);
    const [first] = fresh;
    if (first) {
      added.push([car, fresh]);
      progress.filedUntil = fresh.at(-1)?.time ?? first.time;
      progress.backlog += fresh.length;
      const packAt = progress.backlog >= BLOCK_POINTS ? nowSeconds() : first.time + DAY_S;
      progress.dueAt = Math.min(progress.dueAt ?? Infinity, packAt);
    }
    rows.push({ ...progress, data: states.toJson(car) });
  }
  await addTrips(tx, found);
  for (const chunk of chunksOf(rows)) await tx.send(tx.db.replaceInto('carStates').values(chunk).compile());
  // These come last, so that PostgreSQL stores the rest while they are encoded.
  await addBlocks(
    tx,
    added.flatMap(([car, points]) => toBlockRows(car, points)),
  );
  if (rows.length > 0) tx.record('pointsFiled', { cars: rows.map(({ car }) => car) });
}

/** Files some of what has to be, and of what came before `performance.now()` was `before`. Says if there was any. */
export async function fileDue(stores: Stores, before = 0, isPressed = false): Promise<boolean> {
  const most = MOST_UNFILED_POINTS[isPressed ? 'pressed' : 'calm'];
  const { stepScale } = stores.database;
  const limit = { cars: PER_FILING.cars * stepScale, points: PER_FILING.points * stepScale };
  const due = (): number[] => stores.tails.due(before, most, limit);
  if (due().length === 0) return false;
  await stores.database.rearrange(async (tx) => fileTails(stores, tx, await readProgresses(tx.db, due())));
  return true;
}
