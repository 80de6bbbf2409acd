import { booleanPointInPolygon } from '@turf/boolean-point-in-polygon';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { areaBounds } from '#domain/areas/areaBounds';
import { areaCrossing } from '#domain/areas/areaCrossing';
import { areaOutline } from '#domain/areas/areaOutline';
import { areaProblems } from '#domain/areas/areaProblems';
import { containmentOf } from '#domain/areas/containment';
import { anyArea, area, at, BOW_TIE, SEED } from './samples';

test('refuses a bow tie and finds its crossing', () => {
  const bowTie = area('POLYGON', BOW_TIE);
  expect(areaProblems(bowTie)).toEqual({ points: 'area.selfCrossing' });
  expect(areaCrossing(bowTie)).toEqual(at(expect.closeTo(55.75), expect.closeTo(37.6)));
});

test('takes no repeated point for a crossing', () => {
  const points = [at(55, 37), at(55, 38), at(55, 38), at(56, 38), at(56, 37), at(55, 37)];
  expect(areaProblems(area('POLYGON', points))).toEqual({});
});

test.each([
  ['POLYGON', [at(55, 37), at(55.1, 37.1), at(55.2, 37.2)], 'area.polygonPoints'],
  ['POLYGON', [], 'area.polygonPoints'],
  ['POLYGON', [at(80, 0), at(80, 120), at(80, -120)], 'area.aroundPole'],
  ['RECTANGLE', [at(55, 38), at(56, 37)], 'area.rectanglePoints'],
  ['CORRIDOR', [at(55, 37), at(55, 37)], 'area.corridorPoints'],
  ['CIRCLE', [at(NaN, 37)], 'area.coordinates'],
])('refuses a %s of %j', (figureType, points, problem) => {
  expect(areaProblems(area(figureType, points, 100))).toEqual({ points: problem });
});

test('measures a corridor from its axis, also past its ends', () => {
  const contains = containmentOf(area('CORRIDOR', [at(55, 37), at(55, 38)], 1112));
  expect([at(55.0099, 37.5), at(55.0101, 37.5), at(55, 38.017), at(55, 38.018)].map(contains)).toEqual([
    true,
    false,
    true,
    false,
  ]);
});

test.each([
  area('RECTANGLE', [at(66, 179.9), at(67, -179.9)]),
  area('POLYGON', [at(66, 179.9), at(66, -179.9), at(67, -179.9), at(67, 179.9)]),
  area('CORRIDOR', [at(66.3, 179.9), at(66.3, -179.9)], 500),
  area('CIRCLE', [at(66.3, 179.99)], 5000),
])('keeps a $figureType across the antimeridian small', (figure) => {
  const longitudes = areaOutline(figure).coordinates.flatMap((ring) => ring.map(([x]) => x!));
  expect(areaProblems(figure)).toEqual({});
  expect(Math.max(...longitudes) - Math.min(...longitudes)).toBeLessThan(1);
  expect([at(66.3, -179.95), at(66.3, 179.95), at(66.3, 0)].map(containmentOf(figure))).toEqual([
    true,
    true,
    false,
  ]);
});

test('contains what its outline shows', () => {
  const share = fc.integer({ min: -20, max: 120 }).map((percent) => (percent + 0.37) / 100);
  fc.assert(
    fc.property(anyArea, share, share, (figure, x, y) => {
      const [west, south, east, north] = areaBounds(figure)!;
      const point = [west + x * (east - west), south + y * (north - south)];
      // A round edge is drawn with straight steps, so the two may differ very near it.
      const isDrawnIn = (scale: number) =>
        booleanPointInPolygon(point, areaOutline({ ...figure, radius: figure.radius * scale }));
      fc.pre(isDrawnIn(0.95) === isDrawnIn(1.05));
      expect(containmentOf(figure)(at(point[1]!, point[0]!))).toBe(isDrawnIn(1));
    }),
    { seed: SEED, numRuns: 200 },
  );
});
