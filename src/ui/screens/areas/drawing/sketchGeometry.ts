import type { LineString, Polygon, Position as Point } from 'geojson';
import { AREA_LIMITS, type AreaFigure } from '#domain/areas/figures';
import { boundsOf, unwrapLongitude } from '#domain/geo/bounds';
import { distanceMeters, type Position } from '#domain/geo/position';

/** About ten centimetres. */
export const DRAWN_DECIMALS = 6;

const round = (degrees: number): number => Number(degrees.toFixed(DRAWN_DECIMALS));

export function drawnPosition([longitude = 0, latitude = 0]: Point): Position {
  return { latitude: round(latitude), longitude: round(unwrapLongitude(longitude, 0)) };
}

/** terra-draw refuses coordinates that are more precise than its own. */
const coarse = ({ longitude, latitude }: Position): Point => [round(longitude), round(latitude)];

export function drawnRadius(center: Position, edge: Position): number {
  const { minRadiusMeters, maxRadiusMeters } = AREA_LIMITS;
  return Math.min(maxRadiusMeters, Math.max(minRadiusMeters, Math.round(distanceMeters(center, edge))));
}

/** A polygon or a corridor's axis, for terra-draw to edit. */
export function sketchOf({ figureType, points }: AreaFigure): Polygon | LineString {
  const path = points.map(coarse);
  return figureType === 'POLYGON' && path.length > 2
    ? { type: 'Polygon', coordinates: [[...path, ...path.slice(0, 1)]] }
    : { type: 'LineString', coordinates: path };
}

/** The figure after drawing or editing. A vertex that was not moved gets back every digit that it had. */
export function figureFromSketch(before: AreaFigure, sketch: Polygon | LineString): AreaFigure {
  const path = sketch.type === 'Polygon' ? (sketch.coordinates[0] ?? []).slice(0, -1) : sketch.coordinates;
  const drawn = path.map(drawnPosition);

  if (before.figureType === 'CIRCLE' || before.figureType === 'RECTANGLE') {
    const [west = 0, south = 0, east = 0, north = 0] = boundsOf(drawn) ?? [];
    if (before.figureType === 'RECTANGLE') {
      return { ...before, points: [drawnPosition([west, south]), drawnPosition([east, north])] };
    }
    const center = drawnPosition([(west + east) / 2, (south + north) / 2]);
    return { ...before, points: [center], radius: drawnRadius(center, { ...center, latitude: north }) };
  }

  const exact = new Map<string, Position[]>();
  for (const point of before.points) {
    const key = coarse(point).join();
    exact.set(key, [...(exact.get(key) ?? []), point]);
  }
  return { ...before, points: drawn.map((point, index) => exact.get(String(path[index]))?.shift() ?? point) };
}
