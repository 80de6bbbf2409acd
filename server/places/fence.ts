import { createHash } from 'node:crypto';
import { areaBounds } from '#domain/areas/areaBounds';
import { containmentOf, type Containment } from '#domain/areas/containment';
import { hasRadius, type AreaFigure } from '#domain/areas/figures';
import { unwrapLongitude } from '#domain/geo/bounds';
import type { Position } from '#domain/geo/position';
import { type Place, shifted, vaguenessOf } from '#domain/motion/fix';
import type { StoredArea } from './areaStore';

/** A car has left only when it is this far out, so that a position that wanders on the border is one event. */
const EXIT_MARGIN_M = 30;
const AROUND = Array.from({ length: 8 }, (_, step) => (step * Math.PI) / 4);

export interface Fence {
  /** Changes when the area is redrawn. */
  figure: string;
  contains: Containment;
  /** Whether a car that is reported here may still be inside. */
  mayHold(place: Place): boolean;
  /** False only if the line between the two cannot touch the area. */
  mayCross(from: Position, to: Position): boolean;
  /** How far the area's box is, north or east, whichever is more. Negative within it. */
  degreesFrom(position: Position): number;
}

const fences = new WeakMap<StoredArea, Fence>();

function cornersOf({ figureType, points }: AreaFigure): Position[] {
  const [southWest, northEast] = points;
  if (figureType !== 'RECTANGLE' || !southWest || !northEast) return points;
  const [west, east] = [southWest.longitude, northEast.longitude];
  return [southWest, { ...southWest, longitude: east }, northEast, { ...northEast, longitude: west }];
}

function marginOf(area: AreaFigure): AreaFigure {
  if (hasRadius(area.figureType)) return { ...area, radius: area.radius + EXIT_MARGIN_M };
  const corners = cornersOf(area);
  return { figureType: 'CORRIDOR', points: [...corners, ...corners.slice(0, 1)], radius: EXIT_MARGIN_M };
}

const overlaps = (one: number, other: number, least: number, most: number): boolean =>
  Math.min(one, other) <= most && Math.max(one, other) >= least;

function toFence(area: AreaFigure): Fence {
  const [contains, isOnMargin] = [containmentOf(area), containmentOf(marginOf(area))];
  const [west = 0, south = 0, east = 0, north = 0] = areaBounds(area) ?? [];
  const outline = JSON.stringify([area.figureType, area.points, area.radius]);
  return {
    figure: createHash('sha256').update(outline).digest('base64url').slice(0, 8),
    contains,
    mayHold(place) {
      const doubt = vaguenessOf(place);
      const isInsideAt = (angle: number, meters: number): boolean =>
        contains(shifted(place, meters * Math.sin(angle), meters * Math.cos(angle)));
      if (contains(place) || isOnMargin(place)) return true;
      return doubt > 0 && AROUND.some((angle) => isInsideAt(angle, doubt) || isInsideAt(angle, doubt / 2));
    },
    mayCross(from, to) {
      const longitude = unwrapLongitude(from.longitude, (west + east) / 2);
      return (
        overlaps(from.latitude, to.latitude, south, north) &&
        overlaps(longitude, unwrapLongitude(to.longitude, longitude), west, east)
      );
    },
    degreesFrom({ latitude, longitude }) {
      const unwrapped = unwrapLongitude(longitude, (west + east) / 2);
      return Math.max(south - latitude, latitude - north, west - unwrapped, unwrapped - east);
    },
  };
}

export function fenceOf(area: StoredArea): Fence {
  let fence = fences.get(area);
  if (!fence) fences.set(area, (fence = toFence(area.fields)));
  return fence;
}
