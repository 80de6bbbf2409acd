import { unwrapLongitude } from '../geo/bounds';
import type { Coordinates, Position } from '../geo/position';
import { type AreaFigure, ringOf } from './figures';

interface Edge {
  index: number;
  from: Coordinates;
  to: Coordinates;
  west: number;
  east: number;
}

/** Positive when the point is to the left of the edge's line, and zero when it is on it. */
function sideOf({ from, to }: Edge, [x, y]: Coordinates): number {
  return (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
}

function holds(edge: Edge, point: Coordinates): boolean {
  const [x, y] = point;
  const isBetween = x >= edge.west && x <= edge.east && (y - edge.from[1]) * (y - edge.to[1]) <= 0;
  return isBetween && sideOf(edge, point) === 0;
}

function meeting(a: Edge, b: Edge): Coordinates | undefined {
  const start = sideOf(b, a.from);
  const end = sideOf(b, a.to);
  if (start * end < 0 && sideOf(a, b.from) * sideOf(a, b.to) < 0) {
    const share = start / (start - end);
    return [a.from[0] + share * (a.to[0] - a.from[0]), a.from[1] + share * (a.to[1] - a.from[1])];
  }
  return [a.from, a.to].find((point) => holds(b, point)) ?? [b.from, b.to].find((point) => holds(a, point));
}

/** Where a polygon's border crosses or touches itself. A point given twice in a row is no crossing. */
export function areaCrossing({ figureType, points }: AreaFigure): Position | undefined {
  if (figureType !== 'POLYGON') return undefined;
  const ring = ringOf(points);
  const edges = ring.flatMap((from, index): Edge[] => {
    const to = ring[index + 1];
    return to ? [{ index, from, to, west: Math.min(from[0], to[0]), east: Math.max(from[0], to[0]) }] : [];
  });
  // A sweep from west to east compares only the edges that share a meridian.
  let open: Edge[] = [];
  for (const edge of edges.toSorted((a, b) => a.west - b.west)) {
    open = open.filter(({ east }) => east >= edge.west);
    for (const other of open) {
      const gap = Math.abs(edge.index - other.index);
      const point = gap > 1 && gap < edges.length - 1 && meeting(edge, other);
      if (point) return { latitude: point[1], longitude: unwrapLongitude(point[0], 0) };
    }
    open.push(edge);
  }
  return undefined;
}
