import type { Coordinates } from './position';

/** Six decimals of a degree are about 10 cm. */
const round = (degrees: number): number => Math.round(degrees * 1e6) / 1e6;

const span = (a: Coordinates, b: Coordinates): number => Math.hypot(b[0] - a[0], b[1] - a[1]);

/** The Bézier handle at `point` towards `next`. It scales with the leg, so that short legs make no loops. */
function handle(previous: Coordinates, point: Coordinates, next: Coordinates): Coordinates {
  const reach = span(point, next) / (span(previous, point) + span(point, next)) / 3;
  return [point[0] + (next[0] - previous[0]) * reach, point[1] + (next[1] - previous[1]) * reach];
}

function leg(before: Coordinates, from: Coordinates, to: Coordinates, after: Coordinates): Coordinates[] {
  const STEPS = 6;
  const out = handle(before, from, to);
  const into = handle(after, to, from);
  return Array.from({ length: STEPS }, (_, step) => {
    const t = step / STEPS;
    const s = 1 - t;
    const along = (axis: 0 | 1): number =>
      round(s ** 3 * from[axis] + 3 * s * s * t * out[axis] + 3 * s * t * t * into[axis] + t ** 3 * to[axis]);
    return [along(0), along(1)];
  });
}

/** A smooth line that has every given point as a vertex. */
export function curveThrough(points: readonly Coordinates[]): Coordinates[] {
  return points.flatMap((from, index) => {
    const to = points[index + 1];
    return to ? leg(points[index - 1] ?? from, from, to, points[index + 2] ?? to) : [from];
  });
}

/** A smooth closed line that has every given point as a vertex and ends where it starts. */
export function loopThrough(points: readonly Coordinates[]): Coordinates[] {
  const path = points.flatMap((from, index) => {
    const neighbour = (offset: number): Coordinates => points.at((index + offset) % points.length) ?? from;
    return leg(neighbour(-1), from, neighbour(1), neighbour(2));
  });
  return [...path, ...path.slice(0, 1)];
}
