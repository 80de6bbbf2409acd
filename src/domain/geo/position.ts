export interface Position {
  latitude: number;
  longitude: number;
}

/** A position in the order that GeoJSON and map libraries use. */
export type Coordinates = [longitude: number, latitude: number];

const EARTH_RADIUS_M = 6_371_008.8;
export const RADIANS = Math.PI / 180;

/** Within about a kilometre, taking the earth as flat is wrong by micrometres, and several times quicker. */
const FLAT_DEGREES = 0.01;

/** Right to ten places, and quicker than `Math.cos`. */
export function cosOfLatitude(latitude: number): number {
  const x = latitude * RADIANS * latitude * RADIANS;
  const tail = 1 / 40_320 - x * (1 / 3_628_800 - x * (1 / 479_001_600 - x / 87_178_291_200));
  return 1 - x * (1 / 2 - x * (1 / 24 - x * (1 / 720 - x * tail)));
}

/** From a latitude to a place that is so many degrees north and east, along the great circle. */
export function metersAway(latitude: number, north: number, east: number): number {
  if (Math.abs(north) + Math.abs(east) >= FLAT_DEGREES) return arcMeters(latitude, north, east);
  const across = east * cosOfLatitude(latitude + north / 2);
  return EARTH_RADIUS_M * RADIANS * Math.sqrt(north * north + across * across);
}

function arcMeters(latitude: number, north: number, east: number): number {
  const squeeze = Math.cos(latitude * RADIANS) * Math.cos((latitude + north) * RADIANS);
  const haversine = Math.sin((north * RADIANS) / 2) ** 2 + squeeze * Math.sin((east * RADIANS) / 2) ** 2;
  return 2 * EARTH_RADIUS_M * Math.asin(Math.sqrt(Math.min(1, haversine)));
}

export function distanceMeters({ latitude, longitude }: Position, to: Position): number {
  return metersAway(latitude, to.latitude - latitude, to.longitude - longitude);
}

/** The course on leaving `a` for `b`, clockwise from north, from 0 up to 360. */
export function bearingDegrees(a: Position, b: Position): number {
  const from = a.latitude * RADIANS;
  const to = b.latitude * RADIANS;
  const turn = (b.longitude - a.longitude) * RADIANS;
  const east = Math.sin(turn) * Math.cos(to);
  const north = Math.cos(from) * Math.sin(to) - Math.sin(from) * Math.cos(to) * Math.cos(turn);
  return (Math.atan2(east, north) / RADIANS + 360) % 360;
}

/** To about a centimetre. */
export const roundDegrees = (degrees: number): number => Math.round(degrees * 1e7) / 1e7;

/** A receiver with no fix reports (0, 0), so that point counts as no position. */
export function isPlausiblePosition({ latitude, longitude }: Position): boolean {
  return Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && (latitude !== 0 || longitude !== 0);
}
