import { expect, test } from 'vitest';
import { contactOf, lineOf } from '#domain/charts/contact';
import { valueAt } from '#domain/charts/line';
import { DAY_S, HOUR_S } from '#domain/constants';
import type { Series } from '#domain/series';

const FRIDAY = 4 * DAY_S;
const voltage = { times: [0, 60, FRIDAY, FRIDAY + 60], values: [12.6, 12.5, 12.1, 12.2] };
const everyTwoHours = Array.from({ length: 50 }, (_, index) => index * 2 * HOUR_S);
const parkedAllWeek = { times: everyTwoHours, values: everyTwoHours.map(() => 1) };

function reader(series: Series, kind: 'state' | 'measurement', online: Series = { times: [], values: [] }) {
  const line = lineOf(series, contactOf(new Map(Object.entries({ series, online }))), kind);
  return (...moments: number[]) => moments.map((moment) => valueAt(line, moment));
}

test('voltage on Monday and Friday only is a gap, not a line', () => {
  expect(reader(voltage, 'measurement')(30, HOUR_S, 2 * DAY_S, FRIDAY)).toEqual([
    12.6,
    undefined,
    undefined,
    12.1,
  ]);
});

test('while the car is in touch, a measurement holds for a day and a state for good', () => {
  expect(reader(voltage, 'measurement', parkedAllWeek)(20 * HOUR_S, 2 * DAY_S)).toEqual([12.5, undefined]);
  const door = { times: [0], values: [1] };
  expect(reader(door, 'state', parkedAllWeek)(FRIDAY, 5 * DAY_S)).toEqual([1, undefined]);
});

test('going offline and an invalid sample each break the line', () => {
  const fuel = { times: [0, 3000], values: [40, 30] };
  const online = { times: [600, 2900], values: [0, 1] };
  expect(reader(fuel, 'measurement', online)(500, 700, 3000)).toEqual([40, undefined, 30]);
  const spoilt = { times: [0, 10, 20], values: [40, NaN, 30] };
  expect(reader(spoilt, 'measurement')(5, 15, 20)).toEqual([40, undefined, 30]);
});

test('a value that stood still is drawn level, not as a slope to the next one', () => {
  const line = lineOf({ times: [0, 3600], values: [0, 20] }, [{ start: 0, stop: 3600 }], 'measurement');
  expect([Array.from(line.times), Array.from(line.values)]).toEqual([
    [0, 3600, 3600, 3600],
    [0, 0, 20, NaN],
  ]);
});
