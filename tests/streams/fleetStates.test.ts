import { expect, test } from 'vitest';
import { MARKS } from '#domain/fleet/marks';
import { FleetStates } from '#streams/fleetStates';

const NOW = 1_800_000_000;
const entries = (values: Record<string, number>, updateAt = NOW) =>
  Object.entries(values).map(([key, value]) => ({ key, value, valid: true, updateAt }));

function read(values: Record<string, number>) {
  const states = new FleetStates();
  states.merge(0, entries(values), NOW, states.beginRead());
  return states;
}

test.each([
  [{}, MARKS.offline],
  [{ online: 0, speed: 87 }, MARKS.offline],
  [{ online: 1, speed: 0, vehicle_status: 4 }, MARKS.driving],
  [{ online: 2, battery_voltage: 11.8, fuel_percent: 10, wheel_status_rear_left: 2 }, MARKS.parked],
  [{ online: 1, battery_voltage: 11.7 }, MARKS.parked | MARKS.battery],
  [{ online: 1, fuel_percent: 9, wheel_status_rear_left: 3 }, MARKS.parked | MARKS.fuel | MARKS.tyres],
])('%o is marked %i', (values, marks) => {
  expect(read(values).marks[0]).toBe(marks);
});

test('live points move the marks, and the arrays keep them as they grow', () => {
  const states = read({ online: 1, speed: 0, fuel_percent: 4 });
  states.merge(0, entries({ speed: 30 }), NOW);
  states.merge(5000, [], NOW, states.beginRead());
  expect(states.marks[0]).toBe(MARKS.driving | MARKS.fuel);
  states.merge(0, [{ key: 'fuel_percent', value: 0, valid: false, updateAt: NOW }], NOW);
  expect([states.marks[0], states.valueOf(0, 'fuel_percent')]).toEqual([MARKS.driving, undefined]);
});

test('a car is neither counted nor placed before it is read, and a slow reply keeps newer values', () => {
  const states = new FleetStates();
  const askedAt = states.beginRead();
  states.merge(0, entries({ speed: 50, latitude: 55, longitude: 0 }), NOW);
  expect([states.marks[0], states.x[0]]).toEqual([0, NaN]);
  states.merge(0, entries({ online: 1, speed: 0 }), NOW, askedAt);
  expect([states.marks[0], states.valueOf(0, 'speed'), states.x[0]]).toEqual([MARKS.driving, 50, 0.5]);
});

test('cars far apart in the fleet keep their own values, and a copy does not change with them', () => {
  const states = new FleetStates();
  const slots = [0, 1023, 1024, 99_999];
  for (const slot of slots)
    states.merge(slot, entries({ online: 1, mileage: slot }), NOW, states.beginRead());
  const [copy, version] = [states.copyOf(1024, NOW), states.versions[1024]];
  states.merge(1024, entries({ mileage: 7 }, NOW + 1), NOW);
  states.forget(1023);
  expect(slots.map((slot) => states.valueOf(slot, 'mileage'))).toEqual([0, undefined, 7, 99_999]);
  expect(copy.get('mileage')).toMatchObject({ value: 1024, at: NOW });
  expect(states.copyOf(1024, NOW).get('mileage')).toEqual({ value: 7, at: NOW });
  expect(states.versions[1024]).not.toBe(version);
});

test('a point dated 2037 gives way to ordinary ones, and (0, 0) is no place', () => {
  const states = read({ online: 1, latitude: 0, longitude: 0 });
  states.merge(0, entries({ speed: 200 }, 2_120_000_000), NOW);
  states.merge(0, entries({ speed: 5 }), NOW);
  expect([states.valueOf(0, 'speed'), states.x[0]]).toEqual([5, NaN]);
});
