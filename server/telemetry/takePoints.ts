/** What the intake does in one transaction. */
import type { Transaction } from '#server/platform/db/database';
import { addEvents, type NewEvent } from './eventStore';
import { type Findings, isNews } from './findings/fold';
import { foldedUntil, type LiveFold } from './findings/liveFolds';
import { prefetch, PREFETCHED_CARS } from './findings/prefetch';
import { reviseEvents } from './findings/reviseEvents';
import { decodeBlock } from './history/blockCodec';
import { blockFrom } from './history/blocks';
import { readProgress, readProgresses } from './history/progress';
import type { RecordedPoint } from './history/tails';
import { belongsBefore, indexAfter, insertPoint, isRepeat, type Point, withPoints } from './point';
import type { Stores } from './stores';

/** `late` is older than the car's newest point. `repeat`, `expired` and `crowded` are not stored. */
export type Result = 'stored' | 'late' | 'repeat' | 'expired' | 'crowded';

/** A second is never split between blocks, so a device whose clock has stopped would make one grow for ever. */
const MOST_POINTS_OF_A_SECOND = 500;

const countAt = (points: readonly Point[], time: number): number =>
  indexAfter(points, time) - indexAfter(points, time - 1);

export interface Arrival extends Point {
  car: number;
  result: Result;
}

/** Those of one car in a batch. */
type CarRun = [Arrival, ...Arrival[]];

/** Gives the points of the car's block that holds a time. Late ones come in runs, so the last block is kept. */
function filedReader(tx: Transaction, car: number): (time: number) => Promise<Point[]> {
  let known = { since: Infinity, stop: 0, points: new Array<Point>() };
  return async (time) => {
    if (time < known.since || time > known.stop) {
      const block = await blockFrom(tx.db, car, time);
      if (!block || block.start > time) return [];
      known = { since: block.start, stop: block.stop, points: decodeBlock(block.data) };
    }
    return known.points;
  };
}

/** Sets each arrival's result, and returns those to store in time order. */
async function sortOut(
  tx: Transaction,
  live: LiveFold,
  tail: readonly Point[],
  run: readonly Arrival[],
  oldestKept: number,
): Promise<Point[]> {
  const added: Point[] = [];
  let filedAround: ReturnType<typeof filedReader> | undefined;
  for (const arrival of run) {
    const { car, time, values } = arrival;
    if (time < Math.max(oldestKept, live.keptFrom)) continue;
    arrival.result = 'repeat';
    if (isRepeat(tail, arrival) || isRepeat(added, arrival)) continue;
    const filed = time <= live.filedUntil ? await (filedAround ??= filedReader(tx, car))(time) : [];
    if (isRepeat(filed, arrival)) continue;
    arrival.result = 'crowded';
    const count = countAt(filed, time) + countAt(tail, time) + countAt(added, time);
    // A call for help counts whatever the device's clock says.
    if (count >= MOST_POINTS_OF_A_SECOND && values.alarm_kind === undefined) continue;
    arrival.result = time < live.newest ? 'late' : 'stored';
    live.newest = Math.max(live.newest, time);
    insertPoint(added, arrival);
  }
  return added;
}

/** Whether each is of a later second than all before it, as nearly all are. None is then late or a repeat. */
function isAllNew(run: readonly Arrival[], { newest, keptFrom }: LiveFold, oldestKept: number): boolean {
  let before = Math.max(newest, keptFrom - 1, oldestKept - 1);
  for (const { time } of run) {
    if (time <= before) return false;
    before = time;
  }
  return true;
}

function foldIn({ fold }: LiveFold, points: readonly Point[]): Findings['events'] {
  for (const point of points) fold.add(point);
  const { events } = fold.findings;
  return events.length > 0 ? events.splice(0) : events;
}

function takeNew(live: LiveFold, run: readonly Arrival[]): Findings['events'] {
  for (const arrival of run) {
    arrival.result = 'stored';
    live.newest = arrival.time;
  }
  return foldIn(live, run);
}

/** Returns the events that are not stored yet. */
async function takeMixed(
  stores: Stores,
  tx: Transaction,
  { id, live, run, oldestKept }: { id: number; live: LiveFold; run: readonly Arrival[]; oldestKept: number },
  lateCars: number[],
): Promise<Findings['events']> {
  const earliest = Math.min(...run.map(({ time }) => time));
  const tail = earliest > live.newest ? [] : stores.tails.of(id, earliest);
  const added = await sortOut(tx, live, tail, run, oldestKept);
  if (added.some(({ time, values }) => time <= live.filedUntil && isNews(values))) lateCars.push(id);
  const unfolded = (points: readonly Point[]): Point[] => {
    const until = foldedUntil(live.fold, live.filedUntil);
    return points.filter(({ time }) => time > until);
  };
  const fresh = unfolded(added);
  const [first, last] = [fresh[0], tail.at(-1)];
  if (!first || !last || !belongsBefore(first, last)) return foldIn(live, fresh);

  live.fold = stores.folds.filed(await readProgress(tx.db, id));
  const points = unfolded(withPoints(stores.tails.of(id), fresh));
  const revision = { since: first.time, until: points.at(-1)?.time ?? 0, isLast: true };
  await reviseEvents(stores, tx, id, foldIn(live, points), revision);
  return [];
}

function prefetchAll({ folds, states }: Stores, runs: readonly CarRun[]): void {
  for (const run of runs) {
    const { car } = run[0];
    const live = folds.cached(car);
    if (live) prefetch(live.fold, states.of(car));
  }
}

/** Sets each arrival's result. */
export async function takePoints(
  stores: Stores,
  tx: Transaction,
  arrivals: readonly Arrival[],
  oldestKept: number,
): Promise<void> {
  const { cars, folds, states } = stores;
  const runs: CarRun[] = [];
  const byCar = new Map<number, Arrival[]>();
  const unknown: number[] = [];
  for (const arrival of arrivals) {
    const { car } = arrival;
    if (byCar.get(car)?.push(arrival)) continue;
    const run: CarRun = [arrival];
    byCar.set(car, run);
    runs.push(run);
    if (!folds.cached(car) && cars.withId(car)) unknown.push(car);
  }
  for (const progress of await readProgresses(tx.db, unknown)) folds.load(progress);

  const taken: RecordedPoint[] = [];
  const statuses: RecordedPoint[] = [];
  const events: NewEvent[] = [];
  const lateCars: number[] = [];
  let turn = 0;
  for (const run of runs) {
    if (turn++ % PREFETCHED_CARS === 0) prefetchAll(stores, runs.slice(turn - 1, turn - 1 + PREFETCHED_CARS));
    const id = run[0].car;
    const car = cars.withId(id);
    const live = folds.cached(id);
    // The car may have been deleted while this write waited for its turn.
    if (!car || !live) continue;
    const { count } = live;
    // If the write fails from here on, the fold no longer passes for that of the tail.
    live.count = -1;
    const found = isAllNew(run, live, oldestKept)
      ? takeNew(live, run)
      : await takeMixed(stores, tx, { id, live, run, oldestKept }, lateCars);
    const before = taken.length;
    for (const { result, time, values } of run)
      if (result === 'stored' || result === 'late') taken.push([id, time, values]);
    live.count = count + taken.length - before;
    for (const event of found) {
      if ('errand' in event) await event.errand(tx);
      else events.push({ car, ...event });
    }
    const status = taken.length > before && live.newest > live.filedUntil && states.newStatus(id, live.fold);
    if (status) statuses.push(status);
  }

  await addEvents(tx, events);
  if (taken.length > 0) tx.record('pointsTaken', taken);
  if (statuses.length > 0) tx.record('statusChanged', statuses);
  if (lateCars.length > 0) tx.record('pointsCameLate', { cars: lateCars });
}
