import { expect, test } from 'vitest';
import { Point } from '#api/entities/point';

const entry = (key: unknown, value: unknown, updateAt: unknown = 10) => ({
  key,
  value,
  valid: true,
  updateAt,
});

test('unreadable entries do not lose the rest of a point', () => {
  const state = [
    null,
    'junk',
    entry('', { i: 1 }),
    entry('gear', { i: 1 }, 'yesterday'),
    entry('speed', { d: 'NaN' }),
    entry('trunk', { i: '2' }),
  ];
  expect(Point.decode({ car: { uuid: 'a' }, state })).toMatchObject({
    right: {
      state: [
        { key: 'speed', valid: false, updateAt: 10 },
        { key: 'trunk', value: 2, valid: true, updateAt: 10 },
      ],
    },
  });
});

test('a state that is no list is still refused', () => {
  expect(Point.decode({ car: { uuid: 'a' }, state: 5 })).toHaveProperty('left');
});
