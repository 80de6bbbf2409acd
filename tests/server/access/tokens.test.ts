import { expect, test } from 'vitest';
import { DAY_S, HOUR_S } from '#domain/constants';
import { OPERATIONS } from '#server/tools/reference/operations';
import { type RawClient, rawClient } from '../../support/server';
import { circleArea } from '../fixtures';
import { openEvents } from '../helpers';
import { codeOf, editUser, GROUP_CARS, link, ok } from '../people';
import { NOON, setTime, sosAt, startWorld } from '../rules/world';

async function tokenOf(apiUrl: string, owner: RawClient, fields: object = {}) {
  const made: { uuid: string; token: string } = await ok(owner.post('/tokens', { name: 'Учёт', ...fields }));
  return { ...made, ...rawClient(apiUrl, made.token) };
}

test('a token is stored hashed, survives a restart, shows its last use and expires', async () => {
  const { server, boss, restart } = await startWorld();
  const token = await tokenOf(server.apiUrl, boss, { expires: NOON + DAY_S });
  const { read } = server.services.database;
  for (const table of ['apiTokens', 'changes', 'actionLog'] as const)
    expect(JSON.stringify(await read.selectFrom(table).selectAll().execute())).not.toContain(token.token);
  setTime(NOON + HOUR_S);
  expect(await codeOf(token.post('/areas', circleArea))).toBe('ok');
  await restart();
  expect((await ok(boss.get('/tokens'))).array).toEqual([
    {
      uuid: token.uuid,
      name: 'Учёт',
      isReadOnly: false,
      created: NOON,
      expires: NOON + DAY_S,
      lastUsed: NOON + HOUR_S,
    },
  ]);
  expect(await codeOf(token.get('/cars'))).toBe('ok');
  expect(await codeOf(token.post('/auth/refresh_access_token', { refresh: token.token }))).toBe(
    'ETokenError',
  );
  setTime(NOON + DAY_S);
  expect(await codeOf(token.get('/cars'))).toBe('ETokenExpired');
  for (const expires of [NOON, NOON + 1000 * DAY_S])
    expect(await codeOf(boss.post('/tokens', { name: 'Другой', expires }))).toBe('EInvalidArgument');
});

test('a read-only token makes no write, and no token makes tokens or changes accounts', async () => {
  const { server, admin } = await startWorld();
  const reading = await tokenOf(server.apiUrl, admin, { name: 'Чтение', isReadOnly: true });
  const writing = await tokenOf(server.apiUrl, admin);
  const writes = OPERATIONS.filter(
    ({ kind, id }) => kind === 'write' && !/^(login|sendCode|refreshAccessToken)$/.test(id),
  );
  expect(writes.length).toBeGreaterThan(50);
  for (const { method, path } of writes) {
    const verb = ({ GET: 'get', POST: 'post', PUT: 'put', DELETE: 'delete' } as const)[method];
    for (const token of /^\/(auth|tokens|users|ugroups)/.test(path) ? [reading, writing] : [reading])
      expect([path, await codeOf(token[verb](path.replace(/\{\w+\}/g, '1')))]).toEqual([
        path,
        'ETokenNotAllowed',
      ]);
  }
  expect(await codeOf(reading.get('/cars'))).toBe('ok');
});

test("a token has its owner's rights as they now are, also on the socket", async () => {
  const { server, admin, boss, group, car, addCar } = await startWorld();
  const strange = await addCar('Чужой', '');
  const token = await tokenOf(server.apiUrl, boss, { isReadOnly: true });
  const events = await openEvents(server, token.token);
  await events.exchange({ addSubArray: [{ carArray: [car.uuid, strange.uuid] }] });
  await car.live([sosAt(NOON)]);
  await events.exchange();
  const heard = events.points().length;
  expect([heard > 0, events.errors()]).toEqual([true, ['ECarPermissionDenied']]);

  await ok(admin.put(GROUP_CARS, link(group, car.uuid, 'BLOCKED')));
  await car.live([sosAt(NOON + 9)]);
  await events.exchange();
  expect(events.points()).toHaveLength(heard);
  expect(await codeOf(token.get(`/cars/${car.uuid}`))).toBe('ECarPermissionDenied');
});

test.for(['revocation', 'block', 'deletion', 'new password', 'sign-out everywhere'] as const)(
  'a token and its socket end for good with a %s',
  async (end) => {
    const { server, admin, boss, restart } = await startWorld();
    const token = await tokenOf(server.apiUrl, boss);
    const events = await openEvents(server, token.token);
    await events.exchange();
    expect(await codeOf(admin.delete(`/tokens/${token.uuid}`))).toBe('ENotFound');
    if (end === 'revocation') await ok(boss.delete(`/tokens/${token.uuid}`));
    if (end === 'deletion') await ok(admin.delete(`/users/${boss.uuid}`));
    if (end === 'block') for (const locked of [true, false]) await ok(editUser(admin, boss.uuid, { locked }));
    if (end === 'new password') await ok(editUser(admin, boss.uuid, { password: 'Another-Pa55' }));
    if (end === 'sign-out everywhere') await ok(admin.get(`/auth/logoff/${boss.uuid}`));
    await events.closed;
    expect(await codeOf(token.get('/cars'))).toBe('ETokenError');
    await restart();
    expect(await codeOf(token.get('/cars'))).toBe('ETokenError');
  },
);

test("the same idempotency key does not bring back another user's token", async () => {
  const { server, admin, boss } = await startWorld();
  const create = async (access: string) => {
    const headers = {
      authorization: `Bearer ${access}`,
      'content-type': 'application/json',
      'idempotency-key': '1',
    };
    return (await fetch(`${server.apiUrl}/tokens`, { method: 'POST', headers, body: '{"name":"Учёт"}' }))
      .status;
  };
  await tokenOf(server.apiUrl, boss);
  expect([await create(admin.access), await create(admin.access), await create(boss.access)]).toEqual([
    200, 200, 409,
  ]);
});
