import type { Position } from '../../geo/position';
import { type FileFeature, FileRefusal, type Part } from './areaFile';

const UNREADABLE: Part = { kind: 'unreadable', points: [] };

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function numberOf(value: unknown): number {
  return typeof value === 'number' || (typeof value === 'string' && value.trim()) ? Number(value) : NaN;
}

/** An altitude is left out: areas are flat. */
function positionOf(value: unknown): Position {
  const [longitude, latitude] = listOf(value);
  return { latitude: numberOf(latitude), longitude: numberOf(longitude) };
}

function partOf(kind: 'point' | 'line' | 'ring', coordinates: unknown): Part {
  const points = listOf(coordinates).map(positionOf);
  const isReadable = points.every(({ latitude, longitude }) => Number.isFinite(latitude + longitude));
  return isReadable && points.length > 0 ? { kind, points } : UNREADABLE;
}

function polygonOf(rings: unknown): Part {
  const [outer, ...holes] = listOf(rings);
  const part = partOf('ring', outer);
  if (part.kind !== 'ring') return part;
  const [first, last] = [part.points[0], part.points.at(-1)];
  const isClosed = first?.latitude === last?.latitude && first?.longitude === last?.longitude;
  return { ...part, points: isClosed ? part.points.slice(0, -1) : part.points, hasHoles: holes.length > 0 };
}

function partsOf(geometry: unknown): Part[] {
  if (!isRecord(geometry)) return [];
  const { type, coordinates } = geometry;
  switch (type) {
    case 'Point':
      return [partOf('point', [coordinates])];
    case 'MultiPoint':
      return listOf(coordinates).map((point) => partOf('point', [point]));
    case 'LineString':
      return [partOf('line', coordinates)];
    case 'MultiLineString':
      return listOf(coordinates).map((line) => partOf('line', line));
    case 'Polygon':
      return [polygonOf(coordinates)];
    case 'MultiPolygon':
      return listOf(coordinates).map(polygonOf);
    case 'GeometryCollection':
      return listOf(geometry.geometries).flatMap(partsOf);
    default:
      return [UNREADABLE];
  }
}

function textsOf(properties: unknown): Record<string, string> {
  return Object.fromEntries(
    Object.entries(isRecord(properties) ? properties : {}).flatMap(([name, value]) =>
      typeof value === 'string' || typeof value === 'number' ? [[name, String(value)]] : [],
    ),
  );
}

function checkCoordinateSystem(crs: unknown): void {
  const { name, code } = textsOf(isRecord(crs) ? crs.properties : undefined);
  const system = name ?? (code && `EPSG:${code}`);
  if (system && !/CRS:?84|WGS ?84$|\b(4326|4979)$/i.test(system)) throw new FileRefusal('crs', system);
}

/** Takes a collection, a feature, a bare geometry, or a list of any of them. */
export function geoJsonFeatures(value: unknown): FileFeature[] {
  if (Array.isArray(value)) return value.flatMap(geoJsonFeatures);
  if (!isRecord(value)) return [{ properties: {}, parts: [UNREADABLE] }];
  checkCoordinateSystem(value.crs);
  if (value.type === 'FeatureCollection') return geoJsonFeatures(listOf(value.features));
  const parts = partsOf(value.type === 'Feature' || 'geometry' in value ? value.geometry : value);
  return [
    {
      properties: textsOf(
        value.id === undefined ? value.properties : { id: value.id, ...textsOf(value.properties) },
      ),
      parts: parts.length > 0 ? parts : [{ kind: 'noGeometry', points: [] }],
    },
  ];
}
