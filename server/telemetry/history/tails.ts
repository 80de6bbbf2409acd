import { ById } from '#server/platform/byId';
import type { Changes } from '#server/platform/db/changes';
import type { Point, Values } from '../point';
import { type PackedJson, PackedPoints } from './packedPoints';

export type RecordedPoint = [car: number, time: number, values: Values];

declare module '#server/platform/db/changes' {
  interface Topics {
    /** Until they are filed, this record is the only place where the points are stored. */
    pointsTaken: RecordedPoint[];
    pointsFiled: { cars: number[] };
  }
}

/** As plain JSON they take three times the room, and longer to write and to read. */
const packedRecord = {
  encode(points: RecordedPoint[]): [cars: number[], points: PackedJson] {
    const packed = new PackedPoints();
    for (const point of points) packed.add(point[1], point[2]);
    return [points.map((point) => point[0]), packed.toJson()];
  },
  decode([cars, packed]: [cars: number[], points: PackedJson]): RecordedPoint[] {
    const points: RecordedPoint[] = [];
    PackedPoints.fromJson(packed).forEach((time, values) =>
      points.push([cars[points.length] ?? 0, time, values]),
    );
    return points;
  },
};

interface Tail {
  car: number;
  points: PackedPoints;
  /** The change record that holds the first of them. */
  record: number;
  /** `performance.now()` of that. */
  since: number;
  /** Another server took its last point, and so has its fold at hand. */
  isForeign: boolean;
}

/** A tail that is this long is filed at once, because a point that arrives out of order has it gone through again. */
const LONG_TAIL = 500;
const FOREIGN = { patienceMs: 30_000, fullness: 1.1 };

/**
 * Each car's points that are not in a block yet. Appending a change record costs the same however many
 * cars there are, while an index by car would have a page written for each.
 */
export class Tails {
  /** Of all cars together. */
  count = 0;
  private readonly byCar = new ById<Tail>();
  private readonly oldestFirst = new Set<Tail>();
  private readonly long = new Set<number>();

  constructor(changes: Changes) {
    changes.storeAs('pointsTaken', packedRecord);
    changes.on('pointsTaken', (points, record, isForeign) => this.add(points, record, isForeign));
    changes.on('pointsFiled', ({ cars }) => cars.forEach((car) => this.drop(car)));
    changes.on('carRemoved', ({ id }) => this.drop(id));
  }

  /** Records before this one hold no point that is still needed. */
  get firstRecord(): number | undefined {
    return this.oldestFirst.values().next().value?.record;
  }

  /** Those of the time or later, in time order, unpacked anew for each call. */
  of(car: number, since?: number): Point[] {
    return this.byCar.get(car)?.points.unpack(since) ?? [];
  }

  countOf(car: number): number {
    return this.byCar.get(car)?.points.count ?? 0;
  }

  /** The cars to file next: long tails, then the oldest while they are from before a time or there are too many points. */
  due(before: number, mostPoints: number, limit: { cars: number; points: number }): number[] {
    const cars = new Set<number>();
    let points = 0;
    const choose = (car: number): boolean => {
      if (!cars.has(car)) points += this.countOf(car);
      return cars.add(car).size < limit.cars && points < limit.points;
    };
    for (const car of this.long) if (!choose(car)) return [...cars];
    const isFull = this.count > mostPoints;
    for (const { car, since, isForeign } of this.oldestFirst) {
      if (!isFull && since >= before) break;
      // It is left to that server for a while.
      const isLeft =
        isForeign && since >= before - FOREIGN.patienceMs && this.count <= FOREIGN.fullness * mostPoints;
      if (!isLeft && !choose(car)) break;
    }
    return [...cars];
  }

  private add(points: readonly RecordedPoint[], record: number, isForeign: boolean): void {
    const since = performance.now();
    for (const [car, time, values] of points) {
      let tail = this.byCar.get(car);
      if (!tail) {
        this.byCar.set(car, (tail = { car, points: new PackedPoints(), record, since, isForeign }));
        this.oldestFirst.add(tail);
      }
      tail.points.add(time, values);
      tail.isForeign = isForeign;
      if (tail.points.count >= LONG_TAIL && !isForeign) this.long.add(car);
    }
    this.count += points.length;
  }

  private drop(car: number): void {
    const tail = this.byCar.get(car);
    if (!tail) return;
    this.count -= tail.points.count;
    this.oldestFirst.delete(tail);
    this.byCar.delete(car);
    this.long.delete(car);
  }
}
