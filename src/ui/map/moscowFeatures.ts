import type { Feature, FeatureCollection, Geometry } from 'geojson';
import type { Language } from '#domain/constants';
import { ROADS } from '#domain/moscow/roads';
import { CITY, DISTRICTS, PARKS, RIVERS } from '#domain/moscow/scenery';

const feature = (geometry: Geometry, properties: Record<string, string | number>): Feature => ({
  type: 'Feature',
  geometry,
  properties,
});

/** The schematic as GeoJSON. `kind` selects a feature's layers, and `weight` scales its line. */
export function moscowFeatures(language: Language): FeatureCollection {
  return {
    type: 'FeatureCollection',
    features: [
      ...ROADS.filter(({ kind }) => kind === 'ring').map(({ path }) =>
        feature({ type: 'Polygon', coordinates: [path] }, { kind: 'built' }),
      ),
      ...PARKS.map((path) => feature({ type: 'Polygon', coordinates: [path] }, { kind: 'park' })),
      ...RIVERS.map(({ name, major, path }) =>
        feature(
          { type: 'LineString', coordinates: path },
          { kind: 'river', name: name[language], weight: major ? 1 : 0.35 },
        ),
      ),
      ...ROADS.map(({ name, kind, speedLimitKmh, path }) =>
        feature(
          { type: 'LineString', coordinates: path },
          { kind: 'road', name: name[language], weight: kind === 'ring' ? 0.6 + speedLimitKmh / 100 : 1 },
        ),
      ),
      ...DISTRICTS.map(({ name, center }) =>
        feature({ type: 'Point', coordinates: center }, { kind: 'district', name: name[language] }),
      ),
      feature({ type: 'Point', coordinates: CITY.center }, { kind: 'city', name: CITY.name[language] }),
    ],
  };
}
