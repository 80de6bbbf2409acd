import { buffer } from '@turf/buffer';
import { circle } from '@turf/circle';
import type { LineString, Polygon } from 'geojson';
import { unwrapLongitude } from '../geo/bounds';
import { areaBounds } from './areaBounds';
import { type AreaFigure, pathOf, ringOf } from './figures';

const CIRCLE_STEPS = 96;

function ringsOf(area: AreaFigure): Polygon['coordinates'] {
  const { figureType, points, radius } = area;
  const path = pathOf(points);
  const bounds = areaBounds(area);
  if (!path[0] || !bounds) return [];
  const [west, south, east, north] = bounds;

  if (figureType === 'POLYGON' && path.length > 2) return [ringOf(points)];
  if (figureType === 'RECTANGLE' && path.length > 1) {
    return [
      [
        [west, south],
        [east, south],
        [east, north],
        [west, north],
        [west, south],
      ],
    ];
  }
  if (figureType === 'CIRCLE' && radius > 0) {
    return circle(path[0], radius, { units: 'meters', steps: CIRCLE_STEPS }).geometry.coordinates;
  }
  if (figureType === 'CORRIDOR' && radius > 0 && path.length > 1) {
    const axis: LineString = { type: 'LineString', coordinates: path };
    const band = buffer(axis, radius, { units: 'meters' })?.geometry;
    if (band?.type !== 'Polygon') return [];
    return band.coordinates.map((ring) =>
      ring.map(([x = 0, y = 0]) => [unwrapLongitude(x, (west + east) / 2), y]),
    );
  }
  return [];
}

/** The shape to draw. An unknown or unfinished figure has no rings; a corridor that loops has holes. */
export function areaOutline(area: AreaFigure): Polygon {
  return { type: 'Polygon', coordinates: ringsOf(area) };
}
