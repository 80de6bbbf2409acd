import type { StateEntry } from '#api/entities/point';
import {
  activityMark,
  FAULT_KEYS,
  FLEET_KEYS,
  MARKS,
  REASON_KEYS,
  reasonMarks,
  STATUS_MASKS,
} from '#domain/fleet/marks';
import { type Places, worldX, worldY } from '#domain/fleet/mercator';
import { isPlausiblePosition, type Position } from '#domain/geo/position';
import { ACTIVITY_KEYS, type CarState, type Sample, STATUS_KEYS, statusOf } from '#domain/state/carState';
import type { StateKey } from '#domain/state/keys';
import { isProblem } from '#domain/state/problems';
import { replaces, stampOf } from './sampleOrder';

const WIDTH = FLEET_KEYS.length;
const COLUMNS = new Map<string, number>(FLEET_KEYS.map((key, column) => [key, column]));
const bitsOf = (keys: readonly StateKey[]): number =>
  keys.reduce((bits, key) => bits | (1 << FLEET_KEYS.indexOf(key)), 0);
const ACTIVITY_BITS = bitsOf(ACTIVITY_KEYS);
const REASON_BITS = bitsOf(REASON_KEYS);
const FAULTS = new Map<string, StateKey>(FAULT_KEYS.map((key) => [key, key]));
const PLACE_BITS = bitsOf(['latitude', 'longitude']);

/** Cars are held in blocks, so that a growing fleet is not copied. */
const BLOCK_CARS = 1024;
const newBlock = (): { values: Float64Array; stamps: Uint32Array; arrivals: Uint32Array } => ({
  values: new Float64Array(BLOCK_CARS * WIDTH).fill(NaN),
  stamps: new Uint32Array(BLOCK_CARS * WIDTH),
  arrivals: new Uint32Array(BLOCK_CARS * WIDTH),
});
const firstCellOf = (slot: number): number => (slot % BLOCK_CARS) * WIDTH;

function grown<Cells extends Float64Array | Uint16Array>(old: Cells, larger: Cells): Cells {
  larger.set(old);
  return larger;
}

/**
 * The few keys that are followed for every car, in typed arrays indexed by the car's slot. Marks and the place on
 * the map are worked out when a value changes, so that counting and drawing only read.
 */
export class FleetStates implements Places {
  x = new Float64Array(0);
  y = new Float64Array(0);
  /** 0 until the car's state is known. */
  marks = new Uint16Array(0);
  /** Changes with each merge. */
  versions = new Uint16Array(0);
  private blocks: ReturnType<typeof newBlock>[] = [];
  /** What live values arrive in. Each read ends one. */
  private round = 1;
  /** By slot and key: faults, and the ends of faults that an older value must not bring back. */
  private readonly faults = new Map<
    number,
    Map<string, { isWrong: boolean; stamp?: number; arrival: number }>
  >();
  /** One state is refilled for every car that the domain's rules judge. */
  private readonly scratch = new Map<string, Sample & { column: number }>(
    FLEET_KEYS.map((key, column) => [key, { value: 0, at: 0, column }]),
  );

  valueOf(slot: number, key: StateKey): number | undefined {
    const value = this.blockOf(slot).values[firstCellOf(slot) + (COLUMNS.get(key) ?? NaN)];
    return Number.isNaN(value) ? undefined : value;
  }

  positionOf(slot: number): Position | undefined {
    const position = {
      latitude: this.valueOf(slot, 'latitude') ?? NaN,
      longitude: this.valueOf(slot, 'longitude') ?? NaN,
    };
    return isPlausiblePosition(position) ? position : undefined;
  }

  /** When the car began to drive, to stand or to be offline. */
  sinceOf(slot: number): number | undefined {
    return this.marks[slot] ? statusOf(this.stateOf(slot, STATUS_KEYS)).since || undefined : undefined;
  }

  /** A copy, for a view of one car. A device's clock may be ahead, but nothing is shown as in the future. */
  copyOf(slot: number, now: number): CarState {
    return new Map(
      Array.from(this.stateOf(slot, FLEET_KEYS), ([key, { value, at }]) => [
        key,
        { value, at: Math.min(at, now) },
      ]),
    );
  }

  /** Call it before asking for the latest values, and give its result to `merge` with the reply. */
  beginRead(): number {
    return this.round++;
  }

  merge(slot: number, entries: readonly StateEntry[], now: number, askedAt?: number): void {
    if (slot >= this.marks.length) this.grow(2 * slot + 1);
    const arrival = askedAt === undefined ? this.round : 0;
    const { values, stamps, arrivals } = this.blockOf(slot);
    let changed = 0;
    this.versions[slot] = (this.versions[slot] ?? 0) + 1;
    for (const entry of entries) {
      const { key, value, valid, updateAt } = entry;
      const column = COLUMNS.get(key);
      if (column === undefined) this.mergeFault(slot, entry, stampOf(updateAt, now), arrival, askedAt);
      if (column === undefined) continue;
      const cell = firstCellOf(slot) + column;
      const stamp = stampOf(updateAt, now);
      if (!replaces(stamps[cell] || undefined, arrivals[cell] ?? 0, stamp, askedAt)) continue;
      const next = valid && typeof value === 'number' ? value : NaN;
      if (next !== values[cell]) changed |= 1 << column;
      values[cell] = next;
      stamps[cell] = stamp ?? 0;
      arrivals[cell] = arrival;
    }
    // A live point holds only what changed, which says too little of a car that has not been read.
    const isFirstRead = askedAt !== undefined && !this.marks[slot];
    if (isFirstRead) changed = ~0;
    else if (!this.marks[slot]) return;
    this.mark(slot, changed);
    if (changed & PLACE_BITS) this.place(slot);
  }

  forget(slot: number): void {
    if (slot >= this.marks.length) return;
    const { values, stamps, arrivals } = this.blockOf(slot);
    const cells = [firstCellOf(slot), firstCellOf(slot) + WIDTH];
    values.fill(NaN, ...cells);
    stamps.fill(0, ...cells);
    arrivals.fill(0, ...cells);
    this.marks[slot] = 0;
    this.faults.delete(slot);
    this.place(slot);
  }

  clear(): void {
    this.x = this.y = new Float64Array(0);
    this.marks = this.versions = new Uint16Array(0);
    this.blocks = [];
    this.faults.clear();
  }

  private mergeFault(
    slot: number,
    entry: StateEntry,
    stamp: number | undefined,
    arrival: number,
    askedAt?: number,
  ): void {
    const key = FAULTS.get(entry.key);
    if (!key) return;
    const isWrong = entry.valid && isProblem(key, entry.value);
    const faults = this.faults.get(slot);
    const held = faults?.get(key);
    const outrunsRead = askedAt === undefined && !this.marks[slot];
    if (held ? replaces(held.stamp, held.arrival, stamp, askedAt) : isWrong || outrunsRead)
      this.faults.set(slot, (faults ?? new Map()).set(key, { isWrong, stamp, arrival }));
  }

  private mark(slot: number, changed: number): void {
    const old = this.marks[slot] ?? 0;
    const { attention } = STATUS_MASKS;
    const activity =
      changed & ACTIVITY_BITS ? activityMark(this.stateOf(slot, ACTIVITY_KEYS)) : old & ~attention;
    const reasons = changed & REASON_BITS ? reasonMarks(this.stateOf(slot, REASON_KEYS)) : old & attention;
    const faults = this.faults.get(slot);
    const hasFault = faults && [...faults.values()].some(({ isWrong }) => isWrong);
    this.marks[slot] = activity | (reasons & ~MARKS.fault) | (hasFault ? MARKS.fault : 0);
  }

  private place(slot: number): void {
    const position = this.positionOf(slot);
    this.x[slot] = position ? worldX(position.longitude) : NaN;
    this.y[slot] = position ? worldY(position.latitude) : NaN;
  }

  private stateOf(slot: number, keys: readonly StateKey[]): CarState {
    const { values, stamps } = this.blockOf(slot);
    for (const key of keys) {
      const sample = this.scratch.get(key);
      if (!sample) continue;
      const cell = firstCellOf(slot) + sample.column;
      sample.value = Number.isNaN(values[cell]) ? undefined : values[cell];
      sample.at = stamps[cell] ?? 0;
    }
    return this.scratch;
  }

  private blockOf(slot: number): ReturnType<typeof newBlock> {
    return (this.blocks[Math.floor(slot / BLOCK_CARS)] ??= newBlock());
  }

  private grow(slots: number): void {
    this.x = grown(this.x, new Float64Array(slots).fill(NaN));
    this.y = grown(this.y, new Float64Array(slots).fill(NaN));
    this.marks = grown(this.marks, new Uint16Array(slots));
    this.versions = grown(this.versions, new Uint16Array(slots));
  }
}
