import type { Position } from './position';

/** Across the antimeridian, `east` runs past 180 (or `west` below -180), so that west never exceeds east. */
export type Bounds = [west: number, south: number, east: number, north: number];

/** The same meridian as `longitude`, in the copy of the world nearest to `reference`. */
export function unwrapLongitude(longitude: number, reference: number): number {
  return longitude + 360 * Math.round((reference - longitude) / 360);
}

/** The bounds of a line through the positions, which takes the short way between each pair. */
export function boundsOf(positions: readonly Position[]): Bounds | undefined {
  const [first] = positions;
  if (!first) return undefined;
  let { longitude } = first;
  const bounds: Bounds = [longitude, first.latitude, longitude, first.latitude];
  for (const position of positions) {
    longitude = unwrapLongitude(position.longitude, longitude);
    bounds[0] = Math.min(bounds[0], longitude);
    bounds[1] = Math.min(bounds[1], position.latitude);
    bounds[2] = Math.max(bounds[2], longitude);
    bounds[3] = Math.max(bounds[3], position.latitude);
  }
  return bounds;
}

export function boundsContain([west, south, east, north]: Bounds, position: Position): boolean {
  const longitude = unwrapLongitude(position.longitude, (west + east) / 2);
  return longitude >= west && longitude <= east && position.latitude >= south && position.latitude <= north;
}
