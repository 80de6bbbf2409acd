/** Many consoles watch the same keys of the same cars, so each frame is made once. */
import type { RecordedPoint } from '../history/tails';
import { PointWriter } from '../pointWriter';
import { keysFor } from '../positions';

/** The keys that go to a socket. Views with one name are alike. */
export interface View {
  name: string;
  isWanted: (key: string) => boolean;
}

/** How a socket watches a car. */
export interface Watch {
  uuid: string;
  view: View;
}

const TEXT_FRAME = 0x81;
/** RFC 6455 says so that the length follows in two bytes, or in eight. No point's frame is short enough for less. */
const [SHORT, LONG] = [126, 127];
const SHORT_HEADER = 4;
const FRAME_START = Buffer.concat([
  Buffer.of(TEXT_FRAME, SHORT, 0, 0),
  Buffer.from('{"event":{"object":{"type":"CAR_POINT",'),
]);
const FRAME_END = Buffer.from(']}}}');
const BYTES_PER_FRAME = 500;
const views = new WeakMap<ReadonlySet<string>, [without: View, withPosition: View]>();

export function viewOf(keys: ReadonlySet<string>, seesPosition: boolean): View {
  const make = (sees: boolean): View => ({
    name: JSON.stringify([sees, [...keys].sort()]),
    isWanted: keysFor(keys, sees),
  });
  const pair = views.get(keys) ?? [make(false), make(true)];
  views.set(keys, pair);
  return pair[seesPosition ? 1 : 0];
}

export class Broadcast {
  private readonly writer: PointWriter;
  /** By the view's name: where each point's frame starts and ends in the writer, or -1 until it is written. */
  private readonly places = new Map<string, Int32Array>();
  private last = { name: '', bytes: Buffer.alloc(0) };

  constructor(private readonly points: readonly RecordedPoint[]) {
    this.writer = new PointWriter(Buffer.allocUnsafe(points.length * BYTES_PER_FRAME));
  }

  /** Whole, unmasked text frames. */
  framesFor(watchOf: (car: number) => Watch | null): Buffer {
    const { writer } = this;
    const runs: [start: number, end: number][] = [];
    let known: { view: View; places: Int32Array } | undefined;
    this.points.forEach((point, index) => {
      const watch = watchOf(point[0]);
      if (!watch) return;
      if (watch.view !== known?.view) known = { view: watch.view, places: this.placesOf(watch.view) };
      const { places } = known;
      if (places[2 * index] === -1) {
        places[2 * index] = writer.length;
        this.write(watch, point);
        places[2 * index + 1] = writer.length;
      }
      const start = places[2 * index] ?? 0;
      const end = places[2 * index + 1] ?? 0;
      const run = runs.at(-1);
      if (run?.[1] === start) run[1] = end;
      else if (end > start) runs.push([start, end]);
    });
    const [only] = runs;
    // A socket that is behind would hold all the bytes for the sake of a small part.
    if (only && runs.length === 1 && 2 * (only[1] - only[0]) > writer.bytes.length)
      return writer.bytes.subarray(...only);
    const name = runs.join();
    if (name !== this.last.name)
      this.last = { name, bytes: Buffer.concat(runs.map((run) => writer.bytes.subarray(...run))) };
    return this.last.bytes;
  }

  private placesOf({ name }: View): Int32Array {
    const places = this.places.get(name) ?? new Int32Array(2 * this.points.length).fill(-1);
    this.places.set(name, places);
    return places;
  }

  /** Writes nothing if the view wants none of the values. */
  private write({ uuid, view }: Watch, point: RecordedPoint): void {
    const { writer } = this;
    const start = writer.length;
    const values = point[2];
    for (const key in values) {
      if (!view.isWanted(key)) continue;
      if (writer.length === start) writer.beginPoint(FRAME_START, uuid);
      writer.addEntry(key, values[key] ?? '', point[1]);
    }
    if (writer.length === start) return;
    writer.put(FRAME_END);
    const length = writer.length - start - SHORT_HEADER;
    if (length < 2 ** 16) return void writer.bytes.writeUInt16BE(length, start + 2);
    const frame = Buffer.concat([
      Buffer.of(TEXT_FRAME, LONG),
      Buffer.alloc(8),
      writer.written.subarray(-length),
    ]);
    frame.writeBigUInt64BE(BigInt(length), 2);
    writer.length = start;
    writer.put(frame);
  }
}
