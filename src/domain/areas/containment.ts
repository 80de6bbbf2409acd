import { booleanPointInPolygon } from '@turf/boolean-point-in-polygon';
import type { Polygon } from 'geojson';
import { boundsContain, unwrapLongitude } from '../geo/bounds';
import { type Coordinates, distanceMeters, type Position } from '../geo/position';
import { areaBounds } from './areaBounds';
import { type AreaFigure, pathOf, ringOf } from './figures';

export type Containment = (position: Position) => boolean;

function nearestOnSegment(from: Coordinates, to: Coordinates, { latitude, longitude }: Position): Position {
  const squeeze = Math.cos((latitude * Math.PI) / 180) ** 2;
  const east = to[0] - from[0];
  const north = to[1] - from[1];
  const along = (longitude - from[0]) * east * squeeze + (latitude - from[1]) * north;
  const share = Math.max(0, Math.min(1, along / (east ** 2 * squeeze + north ** 2) || 0));
  return { longitude: from[0] + share * east, latitude: from[1] + share * north };
}

function exactTest({ figureType, points, radius }: AreaFigure): Containment {
  if (figureType === 'RECTANGLE') return () => true;
  if (figureType === 'POLYGON') {
    const polygon: Polygon = { type: 'Polygon', coordinates: [ringOf(points)] };
    return ({ latitude, longitude }) => booleanPointInPolygon([longitude, latitude], polygon);
  }
  if (figureType !== 'CIRCLE' && figureType !== 'CORRIDOR') return () => false;
  const axis = pathOf(points);
  return (position) =>
    axis.some(
      (from, index) =>
        distanceMeters(position, nearestOnSegment(from, axis[index + 1] ?? from, position)) <= radius,
    );
}

/** Prepares an area once, for testing many positions. The border counts as inside. */
export function containmentOf(area: AreaFigure): Containment {
  const bounds = areaBounds(area);
  if (!bounds) return () => false;
  const middle = (bounds[0] + bounds[2]) / 2;
  const contains = exactTest(area);
  return (position) =>
    boundsContain(bounds, position) &&
    contains({ latitude: position.latitude, longitude: unwrapLongitude(position.longitude, middle) });
}
