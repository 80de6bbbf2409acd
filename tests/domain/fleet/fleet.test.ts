import { expect, test } from 'vitest';
import { clustersIn } from '#domain/fleet/clusters';
import { MARKS } from '#domain/fleet/marks';
import { boundsOfPlaces, worldX, worldY } from '#domain/fleet/mercator';
import { sortInSlices } from '#domain/fleet/order';
import { finish } from '#domain/slices';

const placesOf = (positions: number[][]) => ({
  x: Float64Array.from(positions, ([, longitude = NaN]) => worldX(longitude)),
  y: Float64Array.from(positions, ([latitude = NaN]) => worldY(latitude)),
});

function clustersOf(positions: number[][], [latitude = 0, longitude = 0]: number[], zoom: number) {
  const view = { x: worldX(longitude), y: worldY(latitude), zoom, width: 800, height: 600 };
  const marksOf = (slot: number) => (slot % 2 ? MARKS.driving : MARKS.parked) | (slot === 7 ? MARKS.fuel : 0);
  return clustersIn(view, placesOf(positions), Int32Array.from(positions.keys()), marksOf);
}

const MOSCOW = [55.75, 37.6];
const city = (count: number) =>
  Array.from({ length: count }, (_, n) => [55.65 + (n % 101) / 505, 37.45 + (n % 97) / 323]);

test('far out, each car is in exactly one of few clusters, which know their statuses', () => {
  const clusters = clustersOf(city(20_000), MOSCOW, 9.3);
  expect(clusters.length).toBeLessThan(50);
  const slots = clusters.flatMap((cluster) => cluster.slots);
  expect([slots.length, new Set(slots).size]).toEqual([20_000, 20_000]);
  expect(clusters.reduce((sum, { driving }) => sum + driving, 0)).toBe(10_000);
  expect(
    clusters.filter((cluster) => cluster.needsAttention).map((cluster) => cluster.slots.includes(7)),
  ).toEqual([true]);
});

test('panning does not regroup the cars', () => {
  const sizes = (centre: number[]) => clustersOf(city(5000), centre, 9).map(({ slots }) => slots.length);
  expect(sizes([55.77, 37.63])).toEqual(sizes(MOSCOW));
});

test('a few cars are drawn one by one, and those out of view or with no position are not', () => {
  const clusters = clustersOf([MOSCOW, MOSCOW, [59.9, 30.3], []], MOSCOW, 12);
  expect(clusters.map(({ slots, left, top }) => [slots, left, top])).toEqual([
    [[0], 400, 300],
    [[1], 400, 300],
  ]);
});

test('cars on both sides of the antimeridian are fitted and drawn together', () => {
  const cars = [[66.3, 179.9], [66.4, -179.9], []];
  expect(boundsOfPlaces(placesOf(cars), [0, 1, 2])?.map((degrees) => +degrees.toFixed(6))).toEqual([
    179.9, 66.3, 180.1, 66.4,
  ]);
  expect(clustersOf(cars, [66.35, 180], 9)).toHaveLength(2);
  expect(boundsOfPlaces(placesOf(cars), [2])).toBeUndefined();
});

test('names sort as people count, and a missing value is last in both directions', () => {
  const sorted = (isDescending: boolean) =>
    finish(sortInSlices(['Ёлка', '', 'авто 10', 'Жук', 'Авто 9'], (name) => name || undefined, isDescending));
  expect(sorted(false)).toEqual(['Авто 9', 'авто 10', 'Ёлка', 'Жук', '']);
  expect(sorted(true)).toEqual(['Жук', 'Ёлка', 'авто 10', 'Авто 9', '']);
});

test('a sort of many slices is stable', () => {
  const rows = Array.from({ length: 9000 }, (_, id) => ({ id, speed: (id * 7919) % 120 }));
  expect(finish(sortInSlices(rows, ({ speed }) => speed, true))).toEqual(
    rows.toSorted((a, b) => b.speed - a.speed),
  );
});
