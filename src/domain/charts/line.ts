import type { Period } from '../period';

/** What a chart draws. Times are Unix seconds and never fall; a NaN value breaks the line. */
export interface Line {
  times: ArrayLike<number>;
  values: ArrayLike<number>;
}

export interface Vertex {
  time: number;
  value: number;
}

/** How many of some things in time order are not after the moment. */
export function countBy(
  count: number,
  timeAt: (index: number) => number | undefined,
  moment: number,
): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((timeAt(middle) ?? Infinity) <= moment) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const countUpTo = (times: ArrayLike<number>, moment: number): number =>
  countBy(times.length, (at) => times[at], moment);

/** The value in force at a moment. In a gap it is that of a sample within `reach` seconds, or none. */
export function valueAt({ times, values }: Line, moment: number, reach = 0): number | undefined {
  const next = countUpTo(times, moment);
  const isDrawn = (index: number): boolean => Number.isFinite(values[index]);
  if (isDrawn(next - 1) && next < times.length) return values[next - 1];
  const near = [next - 1, next - 2, next].find(
    (index) => isDrawn(index) && Math.abs((times[index] ?? Infinity) - moment) <= reach,
  );
  return near === undefined ? undefined : values[near];
}

/**
 * The part of a line in view, with one sample beyond each edge. Each of the equal slices of time keeps
 * its first, last, lowest and highest sample and a break, so no spike and no gap is lost.
 */
export function downsample({ times, values }: Line, view: Period, slices: number): Vertex[] {
  const sliceS = (view.stop - view.start) / slices;
  const vertices: Vertex[] = [];
  const keep = (index: number): void => {
    const time = times[index];
    if (time !== undefined) vertices.push({ time, value: values[index] ?? NaN });
  };
  let index = countUpTo(times, view.start);
  while (times[index - 1] === view.start) index -= 1;
  keep(index - 1);
  for (let slice = 1; slice <= slices; slice += 1) {
    const end = countUpTo(times, slice === slices ? view.stop : view.start + slice * sliceS);
    if (end <= index) continue;
    const first = index;
    let [lowest, highest, gap] = [first, first, first];
    let [low, high] = [Infinity, -Infinity];
    for (; index < end; index += 1) {
      const value = values[index] ?? NaN;
      if (value < low) [low, lowest] = [value, index];
      if (value > high) [high, highest] = [value, index];
      if (Number.isNaN(value)) gap = index;
    }
    new Set([first, lowest, highest, gap, end - 1].sort((a, b) => a - b)).forEach(keep);
  }
  keep(index);
  return vertices;
}
