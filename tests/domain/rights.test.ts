import { expect, test } from 'vitest';
import { ATTRIBUTES, CAR_RIGHTS, carRights, denialOf, effectiveRights } from '#domain/rights';

const person = (array: readonly string[], type = 'USER') => ({ type, attr: { array } });
const held = (...grants: Parameters<typeof effectiveRights>[0]) =>
  CAR_RIGHTS.filter((right) => effectiveRights(grants)[right]);

test.each([
  ['NONE', []],
  ['READ', ['read']],
  ['READ_WRITE', ['read', 'append', 'write']],
  ['READ_WRITE_DELETE', ['read', 'append', 'write', 'delete']],
])('the level %s alone sets %j', (access, rights) => {
  expect(held({ access, rights: { delete: true } })).toEqual(rights);
});

test('links add up, and a blocked one removes everything', () => {
  const links = [
    { access: 'READ', rights: { state: true } },
    { access: 'NONE', rights: { cmd: true } },
  ];
  expect(held(...links)).toEqual(['read', 'state', 'cmd']);
  expect(held(...links, { access: 'BLOCKED', rights: {} })).toEqual([]);
});

test.each([
  ['editManufacturerFields', 'private', 'EDIT_PRIVATE_CAR'],
  ['seePosition', 'coords', 'GEODATA'],
  ['remoteControl', 'cmd', 'REMOTE_CONTROL'],
  ['sendSdmCommand', 'cmd', 'COMMAND'],
  ['diagnose', 'read', 'DIAGNOSTIC'],
  ['seeCarLogs', 'read', 'LOGS_CAR'],
  ['changeParams', 'write', 'PARAM'],
  ['uploadCarFirmware', 'write', 'FIRMWARE'],
  ['deleteReport', 'write', 'DIAGNOSTIC'],
] as const)('%s needs %s and %s', (action, right, attribute) => {
  const enough = carRights((name) => name === right || name === 'read');
  const allBut = carRights((name) => name !== right);
  const others = ATTRIBUTES.filter((name) => name !== attribute && name !== 'SUPER_ADMIN');
  expect(denialOf(person([attribute]), action, enough)).toBeUndefined();
  expect(denialOf(person([attribute]), action, allBut)).toEqual({ kind: 'right', name: right });
  expect(denialOf(person(others), action, enough)).toEqual({ kind: 'attribute', name: attribute });
});

test('SUPER and SUPER_ADMIN may do everything, and unreported rights are left to the server', () => {
  const none = carRights(() => false);
  expect(denialOf(person([], 'SUPER'), 'remoteControl', none)).toBeUndefined();
  expect(denialOf(person(['SUPER_ADMIN']), 'deleteCar', none)).toBeUndefined();
  expect(denialOf(person([]), 'deleteCar')).toBeUndefined();
  expect(denialOf(person(['GROUP_ADMIN']), 'administerFleet')).toMatchObject({ name: 'SUPER_ADMIN' });
});
