/**
 * Points as bytes, in the order of their arrival. As objects, a minute's worth of a large fleet's would take several
 * times the memory, and the collector would copy and visit each of them.
 */
import type { StateValue } from '#domain/state/keys';
import { hasKeys, insertPoint, type Point, type Values } from '../point';

/** A byte below these is the value itself. */
const [NUMBER, TEXT, NEW_KEYS] = [253, 254, 255];
const NUMBER_BYTES = 8;
const NO_KEYS: readonly string[] = [];

export type PackedJson = [base64: string, keyLists: (readonly string[])[], texts: string[]];

export class PackedPoints {
  count = 0;
  private bytes = new DataView(new ArrayBuffer(0));
  private length = 0;
  private room = 0;
  private keys = NO_KEYS;
  /** What the bytes cannot hold, in the order of their marks. */
  private keyLists: (readonly string[])[] = [];
  private texts: string[] = [];

  /** Only to be read. */
  static fromJson([base64, keyLists, texts]: PackedJson): PackedPoints {
    const packed = new PackedPoints();
    const { buffer, byteOffset, length } = Buffer.from(base64, 'base64');
    packed.bytes = new DataView(buffer, byteOffset, length);
    [packed.length, packed.keyLists, packed.texts] = [length, keyLists, texts];
    return packed;
  }

  toJson(): PackedJson {
    return [Buffer.from(this.bytes.buffer, 0, this.length).toString('base64'), this.keyLists, this.texts];
  }

  add(time: number, values: Values): void {
    const isAlike = hasKeys(values, this.keys);
    if (!isAlike) this.keyLists.push((this.keys = Object.keys(values)));
    this.makeRoom(1 + (1 + NUMBER_BYTES) * (1 + this.keys.length));
    if (!isAlike) this.bytes.setUint8(this.length++, NEW_KEYS);
    this.put(time);
    for (const key in values) this.put(values[key] ?? '');
    this.count += 1;
  }

  /** Those of the time or later, in time order. */
  unpack(since?: number): Point[] {
    const points: Point[] = [];
    this.forEach((time, values) => insertPoint(points, { time, values }), since);
    return points;
  }

  forEach(visit: (time: number, values: Values) => void, since = -Infinity): void {
    const { bytes } = this;
    let [at, nextList, nextText, keys] = [0, 0, 0, NO_KEYS];
    const take = (): StateValue => {
      const mark = bytes.getUint8(at++);
      if (mark === NUMBER) return bytes.getFloat64((at += NUMBER_BYTES) - NUMBER_BYTES, true);
      return mark === TEXT ? (this.texts[nextText++] ?? '') : mark;
    };
    while (at < this.length) {
      if (bytes.getUint8(at) === NEW_KEYS) [at, keys] = [at + 1, this.keyLists[nextList++] ?? NO_KEYS];
      const time = Number(take());
      if (time < since) {
        for (let left = keys.length; left > 0; left--) {
          const mark = bytes.getUint8(at++);
          if (mark === NUMBER) at += NUMBER_BYTES;
          if (mark === TEXT) nextText++;
        }
        continue;
      }
      const values: Values = {};
      for (const key of keys) values[key] = take();
      visit(time, values);
    }
  }

  private put(value: StateValue): void {
    const { bytes } = this;
    if (typeof value === 'string') {
      bytes.setUint8(this.length++, TEXT);
      this.texts.push(value);
    } else if (value >= 0 && value < NUMBER && Number.isInteger(value)) bytes.setUint8(this.length++, value);
    else {
      bytes.setUint8(this.length++, NUMBER);
      bytes.setFloat64(this.length, value, true);
      this.length += NUMBER_BYTES;
    }
  }

  private makeRoom(more: number): void {
    if (this.length + more <= this.room) return;
    this.room = 2 * (this.length + more);
    const larger = new Uint8Array(this.room);
    larger.set(new Uint8Array(this.bytes.buffer));
    this.bytes = new DataView(larger.buffer);
  }
}
