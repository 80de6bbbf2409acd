import type { Feature, FeatureCollection, Geometry } from 'geojson';
import { type AreaData, hasRadius } from '../figures';

function geometryOf({ figureType, points }: AreaData): Geometry | null {
  const coordinates = points.map(({ longitude, latitude }) => [longitude, latitude]);
  const [first] = coordinates;
  if (!first) return null;
  if (figureType === 'CIRCLE') return { type: 'Point', coordinates: first };
  if (figureType === 'CORRIDOR') return { type: 'LineString', coordinates };
  if (figureType !== 'RECTANGLE') return { type: 'Polygon', coordinates: [[...coordinates, first]] };
  const [west = 0, south = 0, east = west, north = south] = coordinates.flat();
  return { type: 'Polygon', coordinates: [[first, [east, south], [east, north], [west, north], first]] };
}

function featureOf(area: AreaData): Feature<Geometry | null> {
  const { name, description, figureType, radius } = area;
  const style = { stroke: area.strokeColor, fill: area.fillColor, 'stroke-width': area.thickness };
  return {
    type: 'Feature',
    properties: { name, description, figureType, ...(hasRadius(figureType) && { radius }), ...style },
    geometry: geometryOf(area),
  };
}

/** GeoJSON has no circles or corridors, so they are a point or a line with a `radius`. Styles follow simplestyle. */
export function areasToGeoJson(areas: readonly AreaData[]): FeatureCollection<Geometry | null> {
  return { type: 'FeatureCollection', features: areas.map(featureOf) };
}
