import { expect, test } from 'vitest';
import { flag, number, page, time } from '#api/codecs';
import { Car } from '#api/entities/car';
import { User } from '#api/entities/user';
import { readServerFrame } from '#api/frames';
import { errorBody, pointFrame, pointOf } from '../support/wire';

test.each([1772452800, '1772452800', { seconds: '1772452800', nanos: 5 }, '2026-03-02T15:00:00.5+03:00'])(
  'the time %j is read',
  (input) => expect(time.decode(input)).toMatchObject({ right: 1772452800 }),
);

test.each([
  ['-1.5e2', -150],
  [null, 0],
  [undefined, 0],
])('the number %j is %d', (input, right) => expect(number.decode(input)).toMatchObject({ right }));

test.each(['twelve', '1.2.3', '0x10', '2026-13-45T00:00:00Z', [1]])('%j has no meaning', (input) => {
  for (const codec of [number, time, flag]) expect(codec.decode(input)).toHaveProperty('left');
});

test('omitted and null fields are zeros; unknown fields and members pass', () => {
  const user = User.decode({ uuid: 'u', name: null, type: 'ROBOT', attr: null, shoeSize: 42 });
  expect(user).toMatchObject({ right: { name: '', type: 'ROBOT', locked: false, attr: { array: [] } } });
});

test('a list of {} is empty, and an unreadable row is left out and counted', () => {
  expect(page(Car).decode({})).toMatchObject({ right: { array: [], c: { isAfter: false } } });
  const array = [{ uuid: 'a', tid: '7' }, { uuid: 'b', tid: 'seven' }, null];
  expect(page(Car).decode({ array })).toMatchObject({ right: { array: [{ tid: 7 }], skipped: 2 } });
});

test.each([
  [
    pointFrame(pointOf('c', { speed: 1 }, 5)),
    { kind: 'point', point: { state: [{ value: 1, updateAt: 5 }] } },
  ],
  [{ error: errorBody('ETokenExpired') }, { kind: 'error', code: 'ETokenExpired' }],
  [errorBody('ETokenError'), { kind: 'error', code: 'ETokenError' }],
  [{ event: { object: { type: 'WEATHER' } } }, { kind: 'unreadable' }],
  [null, { kind: 'unreadable' }],
])('frame %# is read alike bare and wrapped in result', (frame, message) => {
  expect(readServerFrame(JSON.stringify(frame))).toMatchObject(message);
  expect(readServerFrame(JSON.stringify({ result: frame }))).toMatchObject(message);
});
