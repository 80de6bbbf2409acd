import { unwrapLongitude } from '../geo/bounds';
import type { Coordinates, Position } from '../geo/position';
import { isOneOf } from '../oneOf';
import { areaCrossing } from './areaCrossing';
import {
  AREA_LIMITS,
  type AreaData,
  type AreaFigure,
  FIGURE_TYPES,
  hasRadius,
  pathOf,
  ringOf,
} from './figures';

export type AreaProblem =
  | 'required'
  | 'area.nameTooLong'
  | 'area.descriptionTooLong'
  | 'area.figureType'
  | 'area.coordinates'
  | 'area.tooManyPoints'
  | 'area.circlePoints'
  | 'area.polygonPoints'
  | 'area.rectanglePoints'
  | 'area.corridorPoints'
  | 'area.selfCrossing'
  | 'area.aroundPole'
  | 'area.radius'
  | 'area.color'
  | 'area.thickness';

/** About a hundredth of a square metre. */
const FLAT_SQUARE_DEGREES = 1e-12;

function isWithin(value: number, least: number, most: number): boolean {
  return value >= least && value <= most;
}

export function isOnMap({ latitude, longitude }: Position): boolean {
  return Math.abs(latitude) <= AREA_LIMITS.latitude && Math.abs(longitude) <= 180;
}

function isFlat(ring: Coordinates[]): boolean {
  const [x0, y0] = ring[0] ?? [0, 0];
  const doubled = ring.reduce((sum, [x, y], index) => {
    const [nextX, nextY] = ring[index + 1] ?? [x, y];
    return sum + (x - x0) * (nextY - y0) - (nextX - x0) * (y - y0);
  }, 0);
  return Math.abs(doubled) / 2 < FLAT_SQUARE_DEGREES;
}

function polygonProblem(area: AreaFigure): AreaProblem | undefined {
  const ring = ringOf(area.points);
  if (ring[0]?.[0] !== ring.at(-1)?.[0]) return 'area.aroundPole';
  if (areaCrossing(area)) return 'area.selfCrossing';
  return isFlat(ring) ? 'area.polygonPoints' : undefined;
}

function areCorners([southWest, northEast, extra]: Position[]): boolean {
  if (!southWest || !northEast || extra) return false;
  const east = unwrapLongitude(northEast.longitude, southWest.longitude);
  return southWest.latitude < northEast.latitude && southWest.longitude < east;
}

function pointsProblem(area: AreaFigure): AreaProblem | undefined {
  const { figureType, points } = area;
  if (points.length > AREA_LIMITS.points) return 'area.tooManyPoints';
  if (!points.every(isOnMap)) return 'area.coordinates';
  if (figureType === 'POLYGON') return polygonProblem(area);
  if (figureType === 'CIRCLE' && points.length !== 1) return 'area.circlePoints';
  if (figureType === 'RECTANGLE' && !areCorners(points)) return 'area.rectanglePoints';
  if (figureType === 'CORRIDOR' && pathOf(points).length < 2) return 'area.corridorPoints';
  return undefined;
}

/** What blocks saving. A field without a problem is absent. For `area.selfCrossing`, `areaCrossing` gives the place. */
export function areaProblems(area: AreaData): Partial<Record<keyof AreaData, AreaProblem>> {
  const found: Partial<Record<keyof AreaData, AreaProblem>> = {};
  const name = area.name.trim();
  if (!name) found.name = 'required';
  else if (name.length > AREA_LIMITS.nameLength) found.name = 'area.nameTooLong';
  if (area.description.length > AREA_LIMITS.descriptionLength) found.description = 'area.descriptionTooLong';

  if (!isOneOf(FIGURE_TYPES, area.figureType)) found.figureType = 'area.figureType';
  const points = pointsProblem(area);
  if (points) found.points = points;
  const { minRadiusMeters, maxRadiusMeters, minThickness, maxThickness } = AREA_LIMITS;
  if (hasRadius(area.figureType) && !isWithin(area.radius, minRadiusMeters, maxRadiusMeters)) {
    found.radius = 'area.radius';
  }

  for (const field of ['strokeColor', 'fillColor'] as const) {
    if (!/^#[\da-f]{6}$/i.test(area[field])) found[field] = 'area.color';
  }
  if (!isWithin(area.thickness, minThickness, maxThickness)) found.thickness = 'area.thickness';
  return found;
}
