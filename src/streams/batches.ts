/** Splits ids so that each part, at `extra` more bytes an id, stays within `bytes`. */
export function batchesWithin(ids: readonly string[], bytes: number, extra: number): string[][] {
  const batches: string[][] = [];
  let left = 0;
  for (const id of ids) {
    const size = encodeURIComponent(id).length + extra;
    if (size > left) {
      batches.push([]);
      left = bytes;
    }
    batches.at(-1)?.push(id);
    left -= size;
  }
  return batches;
}

/** With the keys beside them, a frame stays under 64 kB, the most that common proxies pass. */
const FRAME_CAR_BYTES = 56_000;

export function carsPerFrame(cars: readonly string[]): string[][] {
  return batchesWithin(cars, FRAME_CAR_BYTES, '"",'.length);
}
