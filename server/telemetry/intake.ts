/** The one way in for points. Whatever is waiting is committed together, with the events that it brings. */
import { setImmediate as otherWork } from 'node:timers/promises';
import { chunks } from '#domain/chunks';
import { roundDegrees } from '#domain/geo/position';
import { tellServers, type Transaction } from '#server/platform/db/database';
import { ApiError } from '#server/platform/errors';
import { fileDue } from './history/filing';
import type { RecordedPoint } from './history/tails';
import type { Values } from './point';
import type { Stores } from './stores';
import { type Arrival, type Result, takePoints } from './takePoints';
import { WaitingLine } from './waitingLine';

export interface CarPoint {
  /** The car's id. */
  car: number;
  /** Unix seconds. */
  time: number;
  values: Values;
  /** It updates the car's state and the live consoles, but is no history and raises no event. */
  isTransient?: boolean;
}

/** What one transaction takes. All who gave its points share its promise. */
class Batch {
  readonly since = performance.now();
  readonly points: CarPoint[] = [];
  /** Those that are not transient. */
  storedCount = 0;
  settle?: (results: Promise<Result[]>) => void;
  readonly results = new Promise<Result[]>((resolve) => (this.settle = resolve));
}

/** One turn of the event loop's worth. */
const BATCH_POINTS = 750;
const MOST_WAITING_POINTS = 50_000;
const PRESSED_MS = 500;
const LONGEST_GIVING_WAY_MS = 50;
const COORDINATES = ['latitude', 'longitude'];

export class Intake {
  /** Since the start. */
  storedPoints = 0;
  private longestWaitMs = 0;
  private committing: Batch | undefined;
  private readonly waiting: Batch[] = [];
  private readonly line = new WaitingLine();
  private waitingPoints = 0;
  private crowdedAt = -Infinity;
  private isWayWanted = false;
  private running: Promise<void> | undefined;
  private readonly batchPoints: number;

  constructor(
    private readonly stores: Stores,
    private readonly oldestKept: () => number,
  ) {
    this.batchPoints = BATCH_POINTS * stores.database.stepScale;
  }

  /** Resolves when the points are on disk. Their values are kept and rounded, not copied. */
  store(points: readonly CarPoint[]): Promise<unknown> {
    const isPlain = points.length <= this.batchPoints && this.waitingPoints < MOST_WAITING_POINTS;
    return isPlain ? this.enqueue(points).results : this.take(points);
  }

  /** As `store`, with a result for each point that is not transient. */
  take(points: readonly CarPoint[]): Promise<Result[]> {
    if (this.waitingPoints >= MOST_WAITING_POINTS)
      return Promise.reject(new ApiError(503, 'EServerBusy', 'Too many points are waiting: try again soon'));
    if (points.length <= this.batchPoints) return this.resultsOf(points);
    return Promise.all(chunks(points, this.batchPoints).map((part) => this.resultsOf(part))).then((all) =>
      all.flat(),
    );
  }

  /** A connection is not read without it, so that what cannot be stored yet stays with its device. */
  get hasRoom(): boolean {
    return this.waitingPoints < this.batchPoints;
  }

  /** Devices have lately had to wait for room, so work that can wait had better. */
  get isPressed(): boolean {
    return performance.now() - this.crowdedAt < PRESSED_MS;
  }

  /** Calls back in turn, each as soon as there is room. Returns the way to give up. */
  whenRoom(callback: () => void): () => void {
    return this.line.join(callback);
  }

  /**
   * Node accepts one connection in each turn of its event loop, and a turn with a batch is long. So while devices are
   * connecting, the next batch lets empty turns go first.
   */
  giveWay(): void {
    this.isWayWanted = true;
  }

  /** The longest that a point has waited to be on disk since this was last asked, or is still waiting. */
  takeLagMs(): number {
    const oldest = this.committing ?? this.waiting[0];
    const lagMs = Math.max(this.longestWaitMs, oldest ? performance.now() - oldest.since : 0);
    this.longestWaitMs = 0;
    return lagMs;
  }

  /** Resolves when nothing is waiting. */
  async idle(): Promise<void> {
    await this.running;
  }

  private enqueue(points: readonly CarPoint[]): Batch {
    let batch = this.waiting.at(-1);
    if (!batch || batch.points.length + points.length > this.batchPoints)
      this.waiting.push((batch = new Batch()));
    for (const point of points) {
      batch.points.push(point);
      if (!point.isTransient) batch.storedCount += 1;
    }
    this.waitingPoints += points.length;
    this.running ??= this.run();
    return batch;
  }

  private resultsOf(points: readonly CarPoint[]): Promise<Result[]> {
    const { results, storedCount: end } = this.enqueue(points);
    const start = points.reduce((at, { isTransient }) => (isTransient ? at : at - 1), end);
    return results.then((all) => all.slice(start, end));
  }

  private async run(): Promise<void> {
    do {
      await this.letOthersGo();
      if (!this.hasRoom) this.crowdedAt = performance.now();
      const {
        points = [],
        settle,
        storedCount = 0,
        since = 0,
      } = (this.committing = this.waiting.shift()) ?? {};
      this.waitingPoints -= points.length;
      const committed = this.commit(points);
      settle?.(committed);
      // The batch's givers hear of its failure, and the upkeep meets one of filing again.
      await committed
        .finally(() => (this.committing = undefined))
        .then(() => {
          this.storedPoints += storedCount;
          this.longestWaitMs = Math.max(this.longestWaitMs, performance.now() - since);
          return storedCount ? this.fileDue() : undefined;
        })
        .catch(() => undefined);
      while (this.hasRoom && this.line.callNext());
    } while (this.waiting.length > 0);
    this.running = undefined;
  }

  /** It comes before the next batch, so that memory stays bounded however fast points arrive. */
  private async fileDue(): Promise<void> {
    while (await fileDue(this.stores, 0, true)) await otherWork();
  }

  private async letOthersGo(): Promise<void> {
    const until = performance.now() + LONGEST_GIVING_WAY_MS;
    await otherWork();
    while (this.isWayWanted && performance.now() < until) {
      this.isWayWanted = false;
      await otherWork();
    }
  }

  private async commit(batch: readonly CarPoint[]): Promise<Result[]> {
    const { stores } = this;
    const { database } = stores;
    const arrivals: Arrival[] = [];
    const passing: RecordedPoint[] = [];
    const places = new Map<number, Values>();
    /** By car: how many transient points came before its last stored one. */
    const passedBefore = new Map<number, number>();
    for (const { car, time, values, isTransient } of batch) {
      const tidied = this.tidy(car, values, places);
      if (isTransient) passing.push([car, Math.floor(time), tidied]);
      else {
        arrivals.push({ car, time: Math.floor(time), values: tidied, result: 'expired' });
        if (passing.length > 0) passedBefore.set(car, passing.length);
      }
    }
    // Of two values in one second the later one holds, whichever of them is stored.
    const isEarly = ([car]: RecordedPoint, index: number): boolean => index < (passedBefore.get(car) ?? 0);
    const known = (points: RecordedPoint[]): RecordedPoint[] =>
      points.filter(([car]) => stores.cars.withId(car));
    const [early, later] = [
      passing.filter(isEarly),
      passing.filter((point, index) => !isEarly(point, index)),
    ];
    const take = (tx: Transaction): Promise<void> => takePoints(stores, tx, arrivals, this.oldestKept());
    if (!database.cluster) {
      database.changes.apply('pointsPassed', known(early));
      if (arrivals.length > 0) await database.write(take);
      database.changes.apply('pointsPassed', known([...this.returnsIn(arrivals), ...later]));
    } else {
      // Other servers hear only of what is recorded.
      await database.write(async (tx) => {
        if (early.length > 0) tx.record('pointsPassed', known(early));
        await take(tx);
        if (later.length > 0) tx.record('pointsPassed', known(later));
      });
      const returns = this.returnsIn(arrivals);
      if (returns.length > 0) await tellServers(database, 'pointsPassed', returns);
    }
    return arrivals.map(({ result }) => result);
  }

  /** A value that goes 1, 0, 1 within a second looks like a repeat. It is not stored again, but it is what now holds. */
  private returnsIn(arrivals: readonly Arrival[]): RecordedPoint[] {
    if (!arrivals.some(({ result }) => result === 'repeat')) return [];
    const lasts = new Map(arrivals.map((arrival) => [arrival.car, arrival]));
    return [...lasts.values()].flatMap(({ car, time, values, result }): RecordedPoint[] => {
      const differs = (key: string): boolean => {
        const held = this.stores.states.of(car)?.get(key);
        return held?.time === time && held.value !== values[key];
      };
      return result === 'repeat' && Object.keys(values).some(differs) ? [[car, time, values]] : [];
    });
  }

  /** Rounds a position, and completes it: a device may send only the coordinate that changed. */
  private tidy(car: number, values: Values, places: Map<number, Values>): Values {
    if (values.latitude === undefined && values.longitude === undefined) return values;
    const { latitude, longitude } = values;
    let tidied = values;
    if (typeof latitude === 'number' && typeof longitude === 'number') {
      values.latitude = roundDegrees(latitude);
      values.longitude = roundDegrees(longitude);
    } else {
      tidied = { ...values };
      for (const key of COORDINATES) {
        const value = values[key] ?? places.get(car)?.[key] ?? this.stores.states.of(car)?.get(key)?.value;
        if (typeof value === 'number') tidied[key] = roundDegrees(value);
      }
    }
    places.set(car, tidied);
    return tidied;
  }
}
