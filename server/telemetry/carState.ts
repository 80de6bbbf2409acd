import { isPlausiblePosition } from '#domain/geo/position';
import type { Fix } from '#domain/motion/fix';
import { STATE_KEYS, type StateValue } from '#domain/state/keys';
import type { Point } from './point';

export interface Sample {
  key: string;
  value: StateValue;
  /** Unix seconds. */
  time: number;
}

const SLOTS = new Map(Object.keys(STATE_KEYS).map((key, slot) => [key, 2 * slot]));

/** In the order in which `samples` gives them. */
export function inStateOrder(keys: Iterable<string>): string[] {
  const place = (key: string): number => SLOTS.get(key) ?? 2 * SLOTS.size;
  return [...keys].sort((a, b) => place(a) - place(b));
}

/** The last value of each key of one car. A typed array keeps it near 2 kB, where objects would take over 10. */
export class CarState {
  /** A slot is a time, which is 0 while it is empty, and then a value. */
  private readonly slots = new Float64Array(2 * SLOTS.size);
  /** Text values, and keys that are not in the table. */
  private others?: { keys: string[]; values: StateValue[]; times: number[] };

  static from(samples: Iterable<Sample>): CarState {
    const state = new CarState();
    for (const { key, value, time } of samples) state.set(key, value, time);
    return state;
  }

  /** As `samples`, but quicker for a few keys of many cars. */
  static readerOf(keys: readonly string[]): (state: CarState) => Sample[] {
    const places = keys.map((key) => ({ key, slot: SLOTS.get(key) }));
    return (state) => {
      const samples: Sample[] = [];
      for (const { key, slot } of places) {
        const sample = state.sampleAt(key, slot);
        if (sample) samples.push(sample);
      }
      return samples;
    };
  }

  /** A value replaces one that is no newer. Says whether any did. */
  apply({ time, values }: Point): boolean {
    let isNews = false;
    for (const key in values) {
      const value = values[key];
      if (value !== undefined && this.set(key, value, time)) isNews = true;
    }
    return isNews;
  }

  get(key: string): Sample | undefined {
    return this.sampleAt(key, SLOTS.get(key));
  }

  /** For a key that is in the table. */
  holds(key: string, value: number): boolean {
    const slot = SLOTS.get(key);
    return slot !== undefined && this.slots[slot] !== 0 && this.slots[slot + 1] === value;
  }

  /** For a key that is not in the table. */
  hasUnknown(key: string): boolean {
    return this.others?.keys.includes(key) ?? false;
  }

  get unknownKeyCount(): number {
    return this.others?.keys.filter((key) => !SLOTS.has(key)).length ?? 0;
  }

  lastFix(): Fix | undefined {
    const [north, east] = [this.get('latitude'), this.get('longitude')];
    const fix = { time: north?.time ?? 0, latitude: Number(north?.value), longitude: Number(east?.value) };
    return isPlausiblePosition(fix) ? fix : undefined;
  }

  samples(isWanted: (key: string) => boolean = () => true): Sample[] {
    const samples: Sample[] = [];
    for (const [key, slot] of SLOTS) {
      const time = this.slots[slot];
      if (time && isWanted(key)) samples.push({ key, value: this.slots[slot + 1] ?? 0, time });
    }
    this.others?.keys.forEach((key, at) => {
      const sample = isWanted(key) && this.otherAt(at);
      if (sample) samples.push(sample);
    });
    return samples;
  }

  private sampleAt(key: string, slot: number | undefined): Sample | undefined {
    const time = slot === undefined ? 0 : this.slots[slot];
    if (slot !== undefined && time) return { key, value: this.slots[slot + 1] ?? 0, time };
    return this.otherAt(this.others?.keys.indexOf(key) ?? -1);
  }

  private otherAt(at: number): Sample | undefined {
    if (!this.others || at < 0) return undefined;
    const { keys, values, times } = this.others;
    return { key: keys[at] ?? '', value: values[at] ?? '', time: times[at] ?? 0 };
  }

  private set(key: string, value: StateValue, time: number): boolean {
    const slot = SLOTS.get(key);
    const slotTime = slot === undefined ? 0 : (this.slots[slot] ?? 0);
    let at = slotTime ? -1 : (this.others?.keys.indexOf(key) ?? -1);
    if ((at < 0 ? slotTime : (this.others?.times[at] ?? 0)) > time) return false;
    if (slot !== undefined && typeof value === 'number') {
      this.slots[slot + 1] = value;
      this.slots[slot] = time;
      if (at >= 0) for (const list of Object.values(this.others ?? {})) list.splice(at, 1);
      return true;
    }
    const others = (this.others ??= { keys: [], values: [], times: [] });
    if (slot !== undefined) this.slots[slot] = 0;
    if (at < 0) at = others.keys.push(key) - 1;
    others.values[at] = value;
    others.times[at] = time;
    return true;
  }
}
