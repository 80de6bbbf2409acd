import { createHmac } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { HOUR_S } from '#domain/constants';
import { installCommandLine } from '../../support/commandLine';
import { Drive } from '../../support/drives';
import { rawClient } from '../../support/server';
import { identifierIn, passwordIn, sendFix, signInFirst } from '../../support/standalone';
import { newCarFields } from '../fixtures';
import { now, readLog } from '../helpers';
import { codeOf, GROUP_CARS, link, ok } from '../people';
import {
  addChannel,
  addRule,
  alarmsTo,
  deliveriesOf,
  NOON,
  PUBLIC_URL,
  setTime,
  sosAt,
  SPEEDING,
  startReceiver,
  startWorld,
  storm,
} from './world';

test('a webhook has the agreed body, signed as Standard Webhooks says', async () => {
  const { server, boss, car } = await startWorld({ publicUrl: PUBLIC_URL });
  const receiver = await startReceiver();
  const hook = await addChannel(boss, { kind: 'WEBHOOK', url: `${receiver.url}/in?key=hidden` });
  const uuidRule = await addRule(boss, { ...SPEEDING, uuidChannelArray: [hook.uuid] });
  await car.live(new Drive(NOON).go(1, 60).go(4, 120).go(2, 60).points);
  await expect.poll(() => deliveriesOf(boss, hook.uuid)).toMatchObject([{ state: 'SENT', attempts: 1 }]);

  expect(receiver.requests).toHaveLength(1);
  const { path, headers, body } = receiver.requests[0]!;
  expect([path, JSON.parse(body)]).toMatchObject([
    '/in?key=hidden',
    {
      type: 'rule.fired',
      timestamp: '2027-03-03T09:01:10.000Z',
      data: {
        uuidRule,
        uuidCar: car.uuid,
        carName: 'Фургон',
        date: NOON + 70,
        value: 120,
        coordinates: { longitude: 37.6 },
        url: expect.stringContaining(`${PUBLIC_URL}/events?`),
      },
    },
  ]);
  const signature = createHmac('sha256', Buffer.from(hook.secret.replace('whsec_', ''), 'base64'))
    .update([headers['webhook-id'], headers['webhook-timestamp'], body].join('.'))
    .digest('base64');
  expect(headers['webhook-signature']).toBe(`v1,${signature}`);
  expect(JSON.stringify([await readLog(server), await ok(boss.get('/channels'))])).not.toContain(hook.secret);
  expect(JSON.stringify(await readLog(server))).not.toContain('hidden');
});

test('a webhook reaches the loopback only while that is allowed, however its address is written', async () => {
  const { boss, restart, server } = await startWorld();
  const { port, seen } = await startReceiver();
  const hooks: { uuid: string }[] = [];
  for (const host of ['127.0.0.1', 'localhost', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'])
    hooks.push(await addChannel(boss, { kind: 'WEBHOOK', url: `http://${host}:${port}` }));
  hooks.push(await addChannel(boss, { kind: 'WEBHOOK', url: `https://localhost:${port}` }));
  expect(await ok(boss.post(`/channels/${hooks[0]!.uuid}/test`))).toMatchObject({ state: 'SENT' });
  expect((await readLog(server)).at(-1).details).toContain('result=sent');

  await restart({ allowWebhooksTo: undefined });
  for (const { uuid } of hooks)
    expect(await ok(boss.post(`/channels/${uuid}/test`))).toMatchObject({
      state: 'FAILED',
      cause: 'privateAddress',
    });
  expect(seen.connections).toBe(1);
});

test('a webhook follows no redirect, and its test names the cause of a failure', async () => {
  const { boss, addUser } = await startWorld();
  const target = await startReceiver();
  const receiver = await startReceiver((response, { path }) =>
    path === '/reset'
      ? response.destroy()
      : response.writeHead(Number(path.slice(1)), { location: target.url }).end(),
  );
  const outcomeOf = async (url: string) => {
    const { cause, detail } = await ok(
      boss.post(`/channels/${(await addChannel(boss, { kind: 'WEBHOOK', url })).uuid}/test`),
    );
    return `${cause} ${detail}`;
  };
  expect(await outcomeOf(`${receiver.url}/307`)).toBe('redirect 307');
  expect(await outcomeOf(`${receiver.url}/500`)).toBe('status 500');
  expect(await outcomeOf(`${receiver.url}/reset`)).toBe('unreachable ECONNRESET');
  expect(target.seen.connections).toBe(0);

  const create = (client: typeof boss, url: string) =>
    codeOf(client.post('/channels', { kind: 'WEBHOOK', name: 'А', url }));
  expect(await create(boss, 'not an address')).toBe('EChannelUrl');
  expect(await create(await addUser(['GEODATA']), target.url)).toBe('EPermissionDenied');
  expect(await codeOf(boss.post('/channels', { kind: 'MAIL', name: 'А' }))).toBe('EChannelNotSetUp');
});

test('a message is retried under one id for about a day', async () => {
  const world = await startWorld();
  const { server, boss, car } = world;
  const receiver = await startReceiver((response) => response.writeHead(503).end());
  const hook = await addChannel(boss, { kind: 'WEBHOOK', url: receiver.url });
  await alarmsTo(world, hook);
  await car.live([sosAt(NOON)]);
  const delivery = async () => (await deliveriesOf(boss, hook.uuid))[0];
  for (let attempts = 1; ; attempts++) {
    await expect.poll(delivery, { interval: 5 }).toMatchObject({ attempts, cause: 'status', detail: '503' });
    const next = (await delivery())?.nextAttempt;
    if (!next) break;
    setTime(next);
    await server.services.outbox.wakeDue();
  }
  expect(await delivery()).toMatchObject({ state: 'FAILED', attempts: receiver.requests.length });
  expect(Math.round((now() - NOON) / HOUR_S)).toBe(24);
  expect(new Set(receiver.requests.map(({ headers }) => headers['webhook-id'])).size).toBe(1);
});

test('a channel that never answers holds up no other, and webhooks are not digested', async () => {
  const world = await startWorld();
  const [dead, alive] = [await startReceiver(() => undefined), await startReceiver()];
  const hooks = [];
  for (const { url } of [dead, alive]) hooks.push(await addChannel(world.boss, { kind: 'WEBHOOK', url }));
  await alarmsTo(world, ...hooks);
  await world.car.upload(storm(30));
  await expect.poll(() => [dead.requests.length, alive.requests.length]).toEqual([8, 30]);
  expect(new Set(alive.requests.map(({ headers }) => headers['webhook-id'])).size).toBe(30);
});

test('a message that was under way at a kill comes again under its id', async () => {
  const cli = await installCommandLine();
  onTestFinished(() => cli.remove());
  const start = () =>
    cli.start(
      'serve',
      '--port',
      '0',
      '--captcha',
      'none',
      '--allow-webhooks-to',
      '127.0.0.0/8',
      '--public-url',
      `${PUBLIC_URL}/`,
    );
  const first = await start();
  const receiver = await startReceiver((response) =>
    first.child.killed ? response.end() : first.child.kill('SIGKILL'),
  );
  const admin = await signInFirst(first.apiUrl, passwordIn(first.output.stdout));
  const car = newCarFields();
  await ok(admin.post('/cars', car));
  const id = identifierIn(await cli.result('key', 'issue', car.imei));
  const hook = await addChannel(admin, { kind: 'WEBHOOK', url: receiver.url });
  await addRule(admin, { kind: 'ALARM', uuidChannelArray: [hook.uuid] });
  // The kill may come before the reply.
  await sendFix(first.url, { id, lat: 55.75, lon: 37.6, alarm: 'sos' }).catch(() => undefined);
  await first.exit;

  const again = rawClient((await start()).apiUrl, admin.access);
  await expect.poll(() => deliveriesOf(again, hook.uuid)).toMatchObject([{ state: 'SENT' }]);
  const [lost, repeated] = receiver.requests.map(({ headers, body }) => [
    headers['webhook-id'],
    JSON.parse(body).data.url,
  ]);
  expect(lost).toEqual([expect.any(String), expect.stringContaining(`${PUBLIC_URL}/events?`)]);
  expect(repeated).toEqual(lost);
});

test("a retry is made from its reader's rights at that moment", async () => {
  const world = await startWorld();
  const { server, admin, boss, group, car } = world;
  const receiver = await startReceiver((response) => response.writeHead(500).end());
  const hook = await addChannel(boss, { kind: 'WEBHOOK', url: receiver.url });
  await alarmsTo(world, hook);
  await car.live([sosAt(NOON)]);
  for (const [at, grant] of ['READ state', 'READ'].entries()) {
    await expect.poll(() => deliveriesOf(boss, hook.uuid)).toMatchObject([{ attempts: at + 1 }]);
    await ok(admin.put(GROUP_CARS, link(group, car.uuid, grant)));
    setTime(now() + HOUR_S);
    await server.services.outbox.wakeDue();
  }
  await expect
    .poll(() => deliveriesOf(boss, hook.uuid))
    .toMatchObject([{ state: 'DROPPED', cause: 'noRights' }]);
  expect(receiver.requests.map(({ body }) => body.includes('55.75'))).toEqual([true, false]);
});
