import { expect, onTestFinished, test } from 'vitest';
import { HOUR_S, MINUTE_S } from '#domain/constants';
import { circleArea } from '../fixtures';
import { now } from '../helpers';
import { textOf, startMailbox } from '../mailbox';
import { codeOf, editUser, ok } from '../people';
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
  startWorld,
  storm,
  type World,
} from './world';

const statesOf = async ({ boss }: World, { uuid }: { uuid: string }) =>
  (await deliveriesOf(boss, uuid)).map(({ state }) => state);

const idOf = (source: string) => /^message-id: (.*)/im.exec(source)?.[1];

async function mailbox(options: object = {}) {
  const started = await startMailbox(options);
  onTestFinished(() => started.stop());
  return started;
}

test("a letter is in its reader's language and zone, and holds only what they may see", async () => {
  const { url, mails } = await mailbox();
  const world = await startWorld({ smtp: url, publicUrl: PUBLIC_URL });
  const { boss, car, addUser } = world;
  const blind = await addUser([]);
  await ok(boss.post('/areas', { ...circleArea, name: 'Склад' }));
  await alarmsTo(
    world,
    await addChannel(boss, { kind: 'MAIL', language: 'ru', timeZone: 'Asia/Vladivostok' }),
    await addChannel(blind, { kind: 'MAIL', language: 'en', timeZone: 'Europe/Berlin' }),
  );
  await car.upload([sosAt(NOON - HOUR_S)]);
  await expect.poll(() => mails).toHaveLength(2);
  const linesTo = (email: string) =>
    textOf(mails.find(({ to }) => to.includes(email))!.source)
      .trim()
      .split(/\r?\n/);
  const address = expect.stringContaining(`${PUBLIC_URL}/events?car=${car.uuid}`);
  expect(linesTo(boss.email)).toEqual([
    'Фургон: Тревога: SOS',
    expect.stringMatching(/18:00:00 \(Asia\/Vladivostok\)/),
    'Склад',
    'Правило: Правило',
    expect.stringMatching(/запоздало/),
    address,
  ]);
  expect(linesTo(blind.email)).toEqual([
    'Фургон: Alarm: SOS',
    expect.stringMatching(/9:00:00.* \(Europe\/Berlin\)/),
    'Rule: Правило',
    expect.stringContaining('This is late'),
    address,
  ]);
  expect(await codeOf(blind.post('/channels', { kind: 'MAIL', name: 'А', email: 'else@sky.test' }))).toBe(
    'EPermissionDenied',
  );
});

test('nothing goes to a blocked reader, and a deleted one takes their channels and rules along', async () => {
  const { url, mails } = await mailbox();
  const world = await startWorld({ smtp: url });
  const { server, admin, boss, car, addUser } = world;
  const reader = await addUser([]);
  await alarmsTo(world, await addChannel(reader, { kind: 'MAIL' }));
  await addRule(reader, SPEEDING);
  await ok(editUser(admin, reader.uuid, { locked: true }));
  await car.live([sosAt(NOON)]);
  const messages = () => server.services.database.read.selectFrom('messages').select('state').execute();
  await expect.poll(messages).toEqual([{ state: 'DROPPED' }]);
  await ok(admin.delete(`/users/${reader.uuid}`));
  await car.live([sosAt(NOON + HOUR_S)]);
  expect([mails, await messages(), (await ok(boss.get('/channels'))).array]).toEqual([[], [], []]);
  expect((await ok(admin.get('/rules'))).array).toHaveLength(1);
});

test('after three letters the rest wait a minute, and go as one digest', async () => {
  const { url, mails } = await mailbox();
  const world = await startWorld({ smtp: url });
  const channel = await addChannel(world.boss, { kind: 'MAIL', language: 'en' });
  await alarmsTo(world, channel);
  const calls = storm(33);
  for (const [at, call] of calls.splice(0, 3).entries()) {
    await world.car.upload([call]);
    await expect.poll(() => mails).toHaveLength(at + 1);
  }
  await world.car.upload(calls);
  expect((await statesOf(world, channel)).slice(3)).toEqual(calls.map(() => 'WAITING'));
  setTime(now() + MINUTE_S);
  await expect.poll(async () => new Set(await statesOf(world, channel))).toEqual(new Set(['SENT']));
  expect(mails).toHaveLength(4);
  expect(textOf(mails[3]!.source)).toMatch(/^30 events in the fleet[^]*And 10 more/);
});

test('a digest never takes the id of a letter that may have arrived', async () => {
  const { url, mails } = await mailbox({
    accept: () => (mails.length === 1 ? new Promise(() => undefined) : undefined),
  });
  const world = await startWorld({ smtp: url });
  await alarmsTo(world, await addChannel(world.boss, { kind: 'MAIL' }));
  const calls = storm(6);
  await world.car.upload(calls.splice(0, 1));
  await expect.poll(() => mails).toHaveLength(1);
  await world.car.upload(calls);
  await world.restart();
  await expect.poll(() => mails).toHaveLength(2);
  expect(idOf(mails[1]!.source)).not.toBe(idOf(mails[0]!.source));
});

test('an unknown mailbox is named as the cause, and is not tried again', async () => {
  const world = await startWorld({ smtp: (await mailbox()).url });
  const channel = await addChannel(world.boss, { kind: 'MAIL', email: 'nobody@sky.test' });
  await alarmsTo(world, channel);
  await world.car.live([sosAt(NOON)]);
  await expect
    .poll(() => deliveriesOf(world.boss, channel.uuid))
    .toMatchObject([{ state: 'FAILED', cause: 'unknownAddress' }]);
});
