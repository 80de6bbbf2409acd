import { expect, test } from 'vitest';
import { allDenialsOf, grantableRights, grantWithin } from '#domain/linkRules';
import { type CarRight, carRights } from '#domain/rights';

const only = (...names: CarRight[]) => carRights((right) => names.includes(right));

test('on several cars, only what is held on each can be given', () => {
  const held = [only('read', 'state', 'cmd'), only('read', 'cmd', 'coords'), undefined];
  expect(grantableRights(held)).toEqual(only('read', 'cmd'));
});

test('an edited link may keep a right that the editor lacks', () => {
  const before = { access: 'READ', rights: { coords: true } };
  expect(grantableRights([only('read')], before)).toEqual(only('read', 'coords'));
});

test('a grant is cut down to the limit, and a block stays a block', () => {
  const [rights, limit] = [{ cmd: true, state: true }, only('read', 'state', 'point')];
  expect(grantWithin({ access: 'READ_WRITE', rights }, limit)).toEqual({
    access: 'READ',
    rights: only('read', 'state'),
  });
  expect(grantWithin({ access: 'BLOCKED', rights }, limit)).toEqual({ access: 'BLOCKED', rights: only() });
});

test('both the missing right and the missing attribute are named', () => {
  const person = { type: 'USER', attr: { array: [] } };
  expect(allDenialsOf(person, 'seePosition', only('read'))).toEqual([
    { kind: 'right', name: 'coords' },
    { kind: 'attribute', name: 'GEODATA' },
  ]);
  expect(allDenialsOf(person, 'administerFleet')).toEqual([{ kind: 'attribute', name: 'SUPER_ADMIN' }]);
  expect(allDenialsOf({ ...person, type: 'SUPER' }, 'seePosition', only())).toEqual([]);
});
