import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { GeoJSONVT } from '@maplibre/geojson-vt';
import { fromGeojsonVt } from '@maplibre/vt-pbf';
import type { FeatureCollection, MultiPolygon, Position as Point } from 'geojson';
import { feature } from 'topojson-client';
import type { Plugin } from 'vite';
import { unwrapLongitude } from '../src/domain/geo/bounds.js';
import { LAND_LAYER, LAND_MAX_ZOOM } from '../src/domain/geo/landTiles.js';

const MODULE_ID = 'virtual:land-tiles';
const EXTENT = 8192;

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

function worldLand(): MultiPolygon {
  const atlas = readFileSync(createRequire(import.meta.url).resolve('world-atlas/land-50m.json'), 'utf8');
  const topology: Parameters<typeof feature>[0] = JSON.parse(atlas);
  const { land } = topology.objects;
  const features: FeatureCollection['features'] =
    land?.type === 'GeometryCollection' ? feature(topology, land).features : [];
  const polygons = features.flatMap(({ geometry }) =>
    geometry.type === 'MultiPolygon' ? geometry.coordinates : [],
  );
  return { type: 'MultiPolygon', coordinates: polygons.map(flattenPolygon) };
}

function landTiles(): Record<string, string> {
  const index = new GeoJSONVT(worldLand(), { maxZoom: LAND_MAX_ZOOM, extent: EXTENT, tolerance: 6 });
  const tiles: Record<string, string> = {};
  for (let zoom = 0; zoom <= LAND_MAX_ZOOM; zoom++) {
    for (let place = 0; place < 4 ** zoom; place++) {
      const [x, y] = [place % 2 ** zoom, place >> zoom];
      const tile = index.getTile(zoom, x, y);
      if (!tile?.features.length) continue;
      const bytes = fromGeojsonVt({ [LAND_LAYER]: tile }, { version: 2, extent: EXTENT });
      tiles[`${zoom}/${x}/${y}`] = Buffer.from(bytes).toString('base64');
    }
  }
  return tiles;
}

/** Serves the world's land already cut into tiles. As GeoJSON it would cross between the map's threads twice. */
export function landTilesPlugin(): Plugin {
  return {
    name: 'sky-web:land-tiles',
    resolveId: (id) => (id === MODULE_ID ? `\0${id}` : undefined),
    load: (id) =>
      id === `\0${MODULE_ID}` ? `export const landTiles = ${JSON.stringify(landTiles())};` : undefined,
  };
}
