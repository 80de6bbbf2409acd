import { expect, test } from 'vitest';
import { problemsOf } from '#domain/state/problems';
import { isOutdated, isOutOfTouch } from '#domain/state/staleness';

const stateOf = (values: Record<string, number | undefined>) =>
  new Map(Object.entries(values).map(([key, value]) => [key, { value, at: 1000 }]));

test.each([
  ['alarm_triggered', 1, 'danger'],
  ['battery_voltage', 11.76, undefined],
  ['battery_voltage', 11.7, 'warning'],
  ['battery_voltage', 10.9, 'danger'],
  ['battery_voltage', undefined, undefined],
  ['fuel_percent', 10, undefined],
  ['fuel_percent', 9, 'warning'],
  ['fuel_percent', 0, 'danger'],
  ['fuel_percent', -1, undefined],
  ['wheel_status_rear_left', 2, undefined],
  ['wheel_status_rear_left', 3, 'warning'],
  ['wheel_status_rear_left', 4, 'danger'],
  ['oil_status', 3, 'danger'],
  ['coolant_status', 1, 'warning'],
  ['lamp_brake', 1, 'warning'],
  ['door_front_left', 1, undefined],
])('%s = %s is %s', (key, value, severity) => {
  expect(problemsOf(stateOf({ [key]: value }))).toEqual(severity ? [{ key, value, severity }] : []);
});

test('dangers come first', () => {
  const problems = problemsOf(stateOf({ trunk: 1, lamp_brake: 1, hv_failure: 3 }));
  expect(problems.map(({ key }) => key)).toEqual(['hv_failure', 'trunk', 'lamp_brake']);
});

test('a car is out of touch when offline, or silent for 15 minutes on the road or a day parked', () => {
  expect(isOutOfTouch(stateOf({ online: 0 }), 1001)).toBe(true);
  expect([1900, 1901].map((now) => isOutOfTouch(stateOf({ online: 1, speed: 87 }), now))).toEqual([
    false,
    true,
  ]);
  expect([87_400, 87_401].map((now) => isOutOfTouch(stateOf({ online: 1 }), now))).toEqual([false, true]);
});

test('a measurement is outdated after a day, and a door is not', () => {
  expect([86_400, 86_401].map((now) => isOutdated('battery_voltage', 0, now))).toEqual([false, true]);
  expect(isOutdated('door_front_left', 0, 1e6)).toBe(false);
});
