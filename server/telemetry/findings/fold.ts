/** All that is worked out from a car's points comes from one pass over them in time order: the fold. */
import type { EventType } from '#domain/events';
import type { Position } from '#domain/geo/position';
import {
  MotionAccount,
  type MotionMemory,
  type MotionSink,
  type MotionStatus,
  newMotionMemory,
} from '#domain/motion/account';
import type { Fix, Place } from '#domain/motion/fix';
import type { Corner } from '#domain/motion/journey';
import type { Span, TripPart } from '#domain/motion/spans';
import { endTrace, newTrace, type Trace, traceCorner } from '#domain/places/tracer';
import type { Way } from '#domain/places/ways';
import {
  finishUsage,
  newUsageMemory,
  noteDriving,
  notePoint,
  noteSpeed,
  type Usage,
  type UsageMemory,
} from '#domain/reports/usage';
import type { CarStore } from '#server/cars/carStore';
import type { StoredCar } from '#server/identity/carDirectory';
import type { Transaction } from '#server/platform/db/database';
import type { Point, Values } from '../point';

/** Plain JSON. A finder declares what it keeps here. */
export interface FoldMemory {
  motion: MotionMemory;
  trace: Trace;
  usage: UsageMemory;
}

export interface Sighting {
  type: EventType;
  date: number;
  position: Position | undefined;
  area?: { uuid: string; name: string; owner: string };
  result?: string;
}

/** One pass over old points, after late ones: the time from which it counts, and the names of all the errands that it has found. */
export interface Revisit {
  since: number;
  names: ReadonlySet<string | undefined>;
}

/** What a finder stores by itself. */
export type Errand = (tx: Transaction, revisit?: Revisit) => Promise<void>;

export interface Search {
  car: StoredCar;
  memory: FoldMemory;
  raise: (event: Sighting) => void;
  store: (errand: Errand, name?: string) => void;
  isDriving: () => boolean;
}

/** A feature that finds events. What it raises must follow from the points and its memory alone. */
export interface EventFinder {
  atPoint?(point: Point, search: Search): void;
  /** Hears only of believed fixes. `place` is the best guess at where the car then was, and moves on with the next. */
  atFix?(fix: Fix, place: Place, search: Search): void;
  atSpan?(span: Span, search: Search): void;
  /** Reads what it keeps, for `prefetch`. Any number that depends on all of it will do. */
  touch?(memory: FoldMemory): number;
  /** Whether it would raise an event like this one today, so that not finding it again means that it was wrong. */
  vouchesFor(event: { type: string; area: string | null }, car: StoredCar): boolean;
}

export type Found<Item> = Item & { foundAt: number };

export interface Findings {
  spans: Found<Span>[];
  parts: Found<TripPart>[];
  ways: Found<Way>[];
  usage: Found<Usage>[];
  events: Found<Sighting | { errand: Errand; name?: string }>[];
}

export const noFindings = (): Findings => ({ spans: [], parts: [], ways: [], usage: [], events: [] });

/** That a car has gone offline is the server's own remark, and tells nothing of the car. */
export const isNews = (values: Values): boolean => values.online !== 0 || Object.keys(values).length > 1;

export class Fold implements MotionSink {
  readonly memory: FoldMemory;
  /** What has been found since the fold was made, or since its owner last took them. */
  findings = noFindings();
  skipsLine = false;
  /** Without its line the account cannot tell, so whoever skips the line and needs this gives it. */
  isDrivingAt = (_time: number): boolean => this.motion.status?.isDriving ?? false;
  /** Ways and usage are not wanted. */
  skipsRecords = false;
  private readonly motion: MotionAccount;
  readonly finders: readonly EventFinder[];
  private readonly search: Search | undefined;
  private time = 0;
  private readonly way = (way: Way): void => void this.findings.ways.push({ ...way, foundAt: this.time });

  private readonly use = (usage: Usage): void =>
    void this.findings.usage.push({ ...usage, foundAt: this.time });

  constructor(
    { cars, finders }: { cars: CarStore; finders: readonly EventFinder[] },
    id: number,
    memory: FoldMemory = { motion: newMotionMemory(), trace: newTrace(), usage: newUsageMemory() },
  ) {
    this.memory = memory;
    this.finders = finders;
    const car = cars.withId(id);
    const raise = (event: Sighting): void => void this.findings.events.push({ ...event, foundAt: this.time });
    const store = (errand: Errand, name?: string): void =>
      void this.findings.events.push({ errand, name, foundAt: this.time });
    this.search = car && {
      car,
      memory,
      raise,
      store,
      isDriving: () => this.isDrivingAt(this.time),
    };
    this.motion = new MotionAccount(memory.motion, this);
  }

  get status(): MotionStatus | undefined {
    return this.motion.status;
  }

  add(point: Point): void {
    if (!isNews(point.values)) return;
    this.time = point.time;
    this.motion.add(point.time, point.values);
    if (!this.skipsRecords) {
      notePoint(this.memory.usage, point.time, point.values, this.memory.motion, this.use);
      noteDriving(this.memory.usage, point.time, this.isDrivingAt(point.time), this.use);
    }
    if (this.search) for (const finder of this.finders) finder.atPoint?.(point, this.search);
  }

  span(span: Span): void {
    this.findings.spans.push({ ...span, foundAt: this.time });
    if (this.search) for (const finder of this.finders) finder.atSpan?.(span, this.search);
  }

  part(part: TripPart): void {
    this.findings.parts.push({ ...part, foundAt: this.time });
  }

  corner(corner: Corner): void {
    if (!this.skipsRecords) traceCorner(this.memory.trace, corner, this.way);
  }

  speed(time: number, kmh: number, place: Position | undefined): void {
    if (!this.skipsRecords) noteSpeed(this.memory.usage, time, kmh, place, this.use);
  }

  halt(span: Span | undefined): void {
    endTrace(this.memory.trace, span && this.way);
  }

  believed(fix: Fix, place: Place): void {
    if (this.search) for (const finder of this.finders) finder.atFix?.(fix, place, this.search);
  }

  /** Adds the trip under way to the findings. The fold is of no use afterwards. */
  finish(): void {
    this.motion.finish();
    finishUsage(this.memory.usage, this.use);
  }
}
