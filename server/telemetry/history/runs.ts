/**
 * Runs of whole numbers under 2⁵⁰. Each is written as its difference from the one before, with the sign in the lowest
 * bit, seven bits to a byte. The top bit of a byte says that more follow.
 */
const MORE = 128;
const LONGEST_BYTES = 8;

export class RunWriter {
  private bytes = Buffer.alloc(0);
  private length = 0;

  get written(): Buffer {
    return this.bytes.subarray(0, this.length);
  }

  /** Of the numbers times the scale. Returns where the run begins. */
  add(numbers: readonly (number | string)[], scale = 1): number {
    const start = this.length;
    const needed = start + LONGEST_BYTES * numbers.length;
    if (needed > this.bytes.length) this.bytes = Buffer.concat([this.written], 2 * needed);
    const { bytes } = this;
    let at = start;
    let previous = 0;
    for (let index = 0; index < numbers.length; index++) {
      const step = Math.round(Number(numbers[index]) * scale) - previous;
      previous += step;
      let rest = step < 0 ? -2 * step - 1 : 2 * step;
      for (; rest >= MORE; rest = Math.floor(rest / MORE)) bytes[at++] = MORE | (rest & (MORE - 1));
      bytes[at++] = rest;
    }
    this.length = at;
    return start;
  }
}

export class RunReader {
  private sum = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private at: number,
  ) {}

  /** For one that follows the last directly. */
  beginRun(): void {
    this.sum = 0;
  }

  next(): number {
    let byte = this.bytes[this.at++] ?? 0;
    const isNegative = byte & 1;
    let size = (byte & (MORE - 1)) >> 1;
    for (let weight = MORE / 2; byte >= MORE; weight *= MORE) {
      byte = this.bytes[this.at++] ?? 0;
      size += (byte & (MORE - 1)) * weight;
    }
    return (this.sum += isNegative ? -size - 1 : size);
  }
}
