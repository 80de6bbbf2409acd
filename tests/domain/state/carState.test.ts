import { expect, test } from 'vitest';
import { activityOf, connectionOf, lastSeenAt } from '#domain/state/carState';
import { meaningOf } from '#domain/state/codes';
import { STATE_KEYS } from '#domain/state/keys';

const stateOf = (values: Record<string, number>) =>
  new Map(Object.entries(values).map(([key, value], index) => [key, { value, at: 100 + index }]));

test.each<[Record<string, number>, string, string]>([
  [{}, 'neverSeen', 'neverSeen'],
  [{ online: 0, speed: 87 }, 'offline', 'offline'],
  [{ online: 1, satellites: 0 }, 'noSatellites', 'parked'],
  [{ online: 2, speed: 0, vehicle_status: 4 }, 'online', 'driving'],
])('%j is %s and %s', (values, connection, activity) => {
  expect([connectionOf(stateOf(values)), activityOf(stateOf(values))]).toEqual([connection, activity]);
});

test('an offline car was last online when it went offline', () => {
  expect(lastSeenAt(stateOf({ online: 0, speed: 87 }))).toBe(100);
});

test.each([
  ['door', ['closed', 'open', undefined]],
  ['lock', [undefined, 'open', 'closed', 'closed', 'closed', undefined]],
  ['trunk', [undefined, 'halfOpen', 'open', 'closed']],
  ['window', ['notClosed', 'closed']],
  ['wheelStatus', [undefined, 'high', 'normal', 'low', 'critical', undefined, 'error']],
  ['gear', [undefined, 'P', 'R', 'N', 'D']],
] as const)('the codes of %s, from 0', (codes, words) => {
  expect(words.map((_, value) => meaningOf(codes, value)?.[0])).toEqual(words);
});

test('no two state keys share an id', () => {
  const ids = Object.values(STATE_KEYS).map(([id]) => id);
  expect(new Set(ids).size).toBe(ids.length);
});
