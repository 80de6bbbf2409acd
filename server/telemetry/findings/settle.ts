/**
 * Packs a car's blocks and stores what is found in them, a block's worth at a time. After late points it starts from
 * the checkpoint before them, and goes on only until the fold is again what it was.
 */
import { setImmediate as otherWork } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { MOTION_VERSION } from '#domain/motion/account';
import type { Database, Transaction } from '#server/platform/db/database';
import { readSetting, writeSetting } from '#server/platform/db/settings';
import { nowSeconds } from '#server/platform/time';
import { decodeBlocks } from '../history/blockCodec';
import { BLOCK_POINTS, blockBefore, blocksFrom } from '../history/blocks';
import { fileTails } from '../history/filing';
import { type Progress, readProgresses } from '../history/progress';
import type { Stores } from '../stores';
import { replaceTrips } from '../trips/store';
import { readCheckpoint } from './checkpoints';
import { Fold } from './fold';
import { needsOnlyPacking, pack, packFiled } from './pack';
import { reviseEvents } from './reviseEvents';

declare module '#server/platform/db/changes' {
  interface Topics {
    /** The car's stored fold, or the time from which its points are kept, is no longer what it was. */
    historyChanged: { car: number };
  }
}

/** A car's queries take as long as going through so many points. */
const CAR_COST_POINTS = 100;
/** Packing alone costs less than half of going through the points. */
const PER_STEP = { cars: 20, packedPoints: 2 * BLOCK_POINTS };

/** Returns the time that it has come to, if there is more to do for the car. */
async function settleNext(stores: Stores, tx: Transaction, progress: Progress): Promise<number | undefined> {
  const { car, filedUntil, keptFrom, lateSince, lateUntil } = progress;
  const checkpoint = await readCheckpoint(tx.db, car, progress.settledUntil, keptFrom);
  const blocks = progress.dueAt === null ? [] : await blocksFrom(tx.db, car, checkpoint.time + 1);
  const points = decodeBlocks(blocks);
  const until = points.at(-1)?.time ?? filedUntil;
  const next: Partial<Progress & { data: string }> = {
    settledUntil: until,
    backlog: Math.max(0, progress.backlog - points.length),
  };
  let isRight = until >= filedUntil;

  if (points.length > 0) {
    const fold = new Fold(stores, car, checkpoint.memory);
    const { findings } = fold;
    for (const point of points) fold.add(point);
    const memory = JSON.stringify(fold.memory);
    if (lateUntil !== null && until >= lateUntil && !isRight) {
      const former = await readCheckpoint(tx.db, car, until, keptFrom);
      isRight = former.time === until && isDeepStrictEqual(former.memory, JSON.parse(memory));
      if (isRight) next.settledUntil = (await readCheckpoint(tx.db, car, filedUntil, keptFrom)).time;
    }
    await replaceTrips(tx, car, checkpoint.time + 1, until, findings);
    if (lateSince !== null && lateSince <= until) {
      const since = Math.max(lateSince, checkpoint.time + 1);
      await reviseEvents(stores, tx, car, findings.events, { since, until, isLast: isRight });
    }
    const before =
      points.length < BLOCK_POINTS ? await blockBefore(tx.db, car, points[0]?.time ?? 0) : undefined;
    await pack(tx, [{ car, since: checkpoint.time + 1, before, blocks, memory }]);
    if (lateSince !== null && until >= filedUntil) {
      next.memory = memory;
      tx.record('historyChanged', { car });
      const status = stores.states.newStatus(car, fold);
      if (status) tx.record('statusChanged', [status]);
      next.data = stores.states.toJson(car, status);
    }
  }

  // A later pass must not take the checkpoints that this one has just written for proof that all after them is right.
  if (isRight) [next.lateSince, next.lateUntil] = [null, null];
  else if (lateUntil !== null) next.lateUntil = Math.max(lateUntil, until + 1);
  if (isRight && stores.late.has(car)) tx.record('latenessSettled', { car });
  const isDone = (next.settledUntil ?? 0) >= filedUntil;
  if (isDone) [next.dueAt, next.backlog] = [null, 0];
  await tx.db.updateTable('carStates').set(next).where('car', '=', car).execute();
  return isDone ? undefined : until;
}

/** One short transaction, for the first of the cars. Returns the time that it has come to, if the last has more to do. */
function settleStep(stores: Stores, cars: readonly number[]): Promise<number | undefined> {
  const { database, tails, late } = stores;
  // Late points make events, whose ids must last.
  const isSynced = cars.some((car) => late.has(car));
  const isPlain = (progress: Progress): progress is Progress & { memory: string } =>
    needsOnlyPacking(progress) && !late.has(progress.car);
  async function work(tx: Transaction): Promise<number | undefined> {
    // One that has become late while this waited is left to the next step.
    const fit = cars.filter((car) => isSynced || !late.has(car));
    let points = 0;
    const chosen = (await readProgresses(tx.db, fit)).filter((progress) => {
      const hasRoom = points < BLOCK_POINTS;
      const unfiled = tails.countOf(progress.car);
      points += unfiled > 0 ? unfiled + CAR_COST_POINTS : 0;
      points += isPlain(progress) ? 0 : progress.backlog + CAR_COST_POINTS;
      return hasRoom;
    });
    // A tail's events were found without any late points, so it is gone through with them.
    await fileTails(stores, tx, chosen);
    const [plain, others] = [chosen.filter(isPlain), chosen.filter((progress) => !isPlain(progress))];
    await packFiled(tx, plain, PER_STEP.packedPoints * database.stepScale);
    let reached: number | undefined;
    for (const progress of others) reached = await settleNext(stores, tx, progress);
    return reached;
  }
  return isSynced ? database.write(work) : database.rearrange(work);
}

/** It leaves off when new late points set it back: it would not end before their device had sent them all. */
export async function settleCar(stores: Stores, car: number, goesOn = (): boolean => true): Promise<void> {
  for (let reached = -Infinity; goesOn(); await otherWork()) {
    const until = await settleStep(stores, [car]);
    if (until === undefined || until <= reached) return;
    reached = until;
  }
}

/** One step for the cars that were due first, up to a time, leaving out late ones. Says whether there were any. */
export async function settleDue(stores: Stores, dueBy = nowSeconds()): Promise<boolean> {
  const { database, late } = stores;
  const due = database.read
    .selectFrom('carStates')
    .select('car')
    .where('dueAt', '<=', dueBy)
    .orderBy('dueAt');
  const mostCars = PER_STEP.cars * database.stepScale;
  const rows = await due.limit(late.all().length + mostCars).execute();
  const cars = rows.flatMap(({ car }) => (late.has(car) ? [] : car)).slice(0, mostCars);
  if (cars.length > 0) await settleStep(stores, cars);
  return cars.length > 0;
}

/** Trips that an older account of motion gave are worked out again, in the background. Events stay as they were told. */
export async function rebuildIfOutdated(database: Database): Promise<void> {
  const version = String(MOTION_VERSION);
  if ((await readSetting(database, 'motionVersion')) === version) return;
  await database.write(async (tx) => {
    // Another server may have been quicker.
    if ((await readSetting(database, 'motionVersion')) === version) return;
    await tx.db.deleteFrom('checkpoints').execute();
    await tx.db
      .updateTable('carStates')
      .set(({ eb, fn }) => ({
        memory: null,
        settledUntil: 0,
        backlog: BLOCK_POINTS * 2,
        lateSince: fn.coalesce('lateSince', eb('filedUntil', '+', 1)),
        lateUntil: eb('filedUntil', '+', 1),
        dueAt: nowSeconds(),
      }))
      .where('filedUntil', '>', 0)
      .execute();
    await writeSetting(tx, 'motionVersion', version);
  });
}
