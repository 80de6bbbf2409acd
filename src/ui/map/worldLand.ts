import type { FeatureCollection, MultiPolygon, Position as Point } from 'geojson';
import { feature } from 'topojson-client';
import atlas from 'world-atlas/land-50m.json?raw';
import { unwrapLongitude } from '#domain/geo/bounds';

/** The atlas is spherical: on a flat map, a ring that jumps from 180° to -180° would smear across the world. */
function flatten(ring: Point[], reference: number): Point[] {
  let previous = reference;
  const points = ring.map(([longitude = 0, latitude = 0]): [number, number] => {
    previous = unwrapLongitude(longitude, previous);
    return [previous, latitude];
  });
  const [first] = points;
  const circlesThePole = first && Math.abs(first[0] - previous) > 180;
  return circlesThePole ? [...points, [previous, -90], [first[0], -90], first] : points;
}

function flattenPolygon([shore = [], ...lakes]: Point[][]): Point[][] {
  const outline = flatten(shore, 0);
  const middle = outline.reduce((sum, [longitude = 0]) => sum + longitude, 0) / outline.length;
  return [outline, ...lakes.map((lake) => flatten(lake, middle))];
}

export function worldLand(): MultiPolygon {
  const topology: Parameters<typeof feature>[0] = JSON.parse(atlas);
  const { land } = topology.objects;
  const features: FeatureCollection['features'] =
    land?.type === 'GeometryCollection' ? feature(topology, land).features : [];
  const polygons = features.flatMap(({ geometry }) =>
    geometry.type === 'MultiPolygon' ? geometry.coordinates : [],
  );
  return { type: 'MultiPolygon', coordinates: polygons.map(flattenPolygon) };
}
