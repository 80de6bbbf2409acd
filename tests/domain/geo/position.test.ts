import { expect, test } from 'vitest';
import { bearingDegrees, distanceMeters, isPlausiblePosition } from '#domain/geo/position';

const at = (latitude, longitude) => ({ latitude, longitude });

test('Moscow is 634 km from Saint Petersburg', () => {
  expect(distanceMeters(at(55.7558, 37.6173), at(59.9386, 30.3141)) / 1000).toBeCloseTo(634, 0);
});

test.each([
  [at(11, 20), 0],
  [at(10, 20.01), 90],
  [at(9, 20), 180],
  [at(10, 19.99), 270],
])('the bearing from (10, 20) to %o is %d°', (to, degrees) => {
  expect(bearingDegrees(at(10, 20), to)).toBeCloseTo(degrees, 1);
});

test.each([at(0, 0), at(91, 37), at(55, -181), at(NaN, 37), at(55, Infinity)])(
  '%o is no position',
  (point) => {
    expect(isPlausiblePosition(point)).toBe(false);
  },
);

test.each([at(0, 37), at(51.48, 0), at(-90, 180)])('%o is a position', (point) => {
  expect(isPlausiblePosition(point)).toBe(true);
});
