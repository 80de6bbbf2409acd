/** Rollouts on the real server, to units on real EGTS sockets that each do as the test says. */
import { randomBytes } from 'node:crypto';
import { expect, onTestFinished, test, vi } from 'vitest';
import { writeModule } from '#server/protocols/egts/identity';
import { DEMO_PASSWORD } from '../../support/server';
import { newUser, ok } from '../people';
import { signInAt, signInFirst, startTestStandalone } from '../../support/standalone';
import { now, readLog } from '../helpers';
import { addEgtsCar, openTerminal, type Terminal } from './terminal';
import { AUTH, sub } from './wire';

const FLEET = '/devices/multi_car_firmware';
const FIRMWARE_SERVICE = 9;
const BAD_CHECKSUM = 138;

type Conduct = 'installs' | 'refuses' | 'vanishes' | 'keepsOld' | 'staysSilent';

const mainModule = (version: number) =>
  sub(2, writeModule({ moduleType: '1', version, description: '' }).data);

async function startFleet(count: number, online = count) {
  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true, advanceTimeDelta: 1 });
  const mail: { to: string; subject: string; text: string }[] = [];
  const server = await startTestStandalone({ egtsPort: 0, onOutbox: (message) => void mail.push(message) });
  onTestFinished(async () => {
    await server.stop();
    vi.useRealTimers();
  });
  const admin = await signInFirst(server.apiUrl, server.oneTimePassword);
  const world = { conduct: (_index: number): Conduct => 'installs' };

  async function addUnit(index: number) {
    const car = await addEgtsCar(admin, { deviceVersion: 'SDM_3_0' });
    const terminals: Terminal[] = [];
    const unit = {
      ...car,
      version: 0x0201,
      files: 0,
      hangUp: () => terminals.at(-1)!.socket.destroy(),
      async connect() {
        const terminal = await openTerminal(server.services.devices.setup.portArray[0]!.port);
        terminals.push(terminal);
        terminal.onPacket = async ({ id, subs }) => {
          const file = subs.find(({ service, type }) => service === FIRMWARE_SERVICE && type === 34);
          if (!file) return;
          const conduct = world.conduct(index);
          unit.files += 1;
          terminal.confirm(
            { packet: id, record: file.record, service: FIRMWARE_SERVICE },
            conduct === 'refuses' ? BAD_CHECKSUM : 0,
          );
          if (conduct === 'installs') unit.version = file.data.readUInt16LE(2);
          if (conduct === 'installs') await terminal.say(AUTH, [mainModule(unit.version)]);
          if (conduct === 'vanishes' || conduct === 'keepsOld') terminal.socket.end();
          if (conduct === 'keepsOld') await terminal.closed.then(() => unit.connect());
        };
        await terminal.signIn(car.imei, undefined, mainModule(unit.version));
      },
    };
    if (index < online) await unit.connect();
    return unit;
  }
  const units: Awaited<ReturnType<typeof addUnit>>[] = [];
  for (let index = 0; index < count; index++) units.push(await addUnit(index));

  const label = (fileName: string) => ({
    fileName,
    deviceVersion: 'SDM_3_0',
    module: '1',
    version: fileName,
    uploadMethod: 'ALL_CARS',
  });
  const rollout = async (fileName: string) => (await admin.get(`/rollouts/${fileName}`)).body;
  const stateOf = async (fileName: string) => {
    const { state, stage } = (await admin.get(`${FLEET}/${fileName}`)).body.rollout;
    return `${state} ${stage}`;
  };
  return {
    server,
    admin,
    units,
    world,
    mail,
    label,
    rollout,
    stateOf,
    until: (fileName: string, state: string) => expect.poll(() => stateOf(fileName)).toBe(state),
    updated: () => units.filter(({ files }) => files > 0),
    skip: (minutes: number) => vi.setSystemTime(Date.now() + minutes * 60_000),
    steer: async (fileName: string, action: string) =>
      (await admin.post('/rollouts/actions', { fileName, action })).code,
    rows: async (fileName: string): Promise<string[]> =>
      (await admin.get(`/devices/firmware?file_name=${fileName}`)).body.array.map(
        (row) => row.reason || row.installation || row.status,
      ),
    /** A file is named by its version. */
    upload: async (fileName: string, fields: object = {}, { access } = admin) => {
      const body = new FormData();
      for (const [name, value] of Object.entries({ ...label(fileName), ...fields }))
        for (const item of [value].flat()) body.append(name, item);
      body.append('file', new Blob([randomBytes(64)]), fileName);
      const headers = { authorization: `Bearer ${access}`, connection: 'close' };
      const reply: any = await (
        await fetch(`${server.apiUrl}${FLEET}/upload`, { method: 'POST', headers, body })
      ).json();
      return reply.details?.[0]?.value;
    },
  };
}

test('21 cars get a file in stages by default, through a pause and a restart', async () => {
  const { server, units, upload, until, rollout, updated, skip, steer, rows } = await startFleet(21);
  expect(await upload('2.2', { stageArray: [50, 90] })).toBe('EInvalidArgument');
  await upload('2.2');
  await until('2.2', 'SOAKING 1');
  expect(updated()).toHaveLength(2);
  await steer('2.2', 'PAUSE');
  const before = await rollout('2.2');
  expect(before).toMatchObject({
    maxErrorPercent: 10,
    stageArray: [
      { percent: 5, installed: 2 },
      { percent: 25, waiting: 4 },
      { percent: 100, waiting: 15 },
    ],
  });

  await server.restart();
  for (const unit of units) await unit.connect();
  skip(11);
  expect(await rollout('2.2')).toEqual(before);
  expect(await steer('2.2', 'PAUSE')).toBe('ERolloutState');
  await steer('2.2', 'RESUME');
  await until('2.2', 'SOAKING 2');
  expect(updated()).toHaveLength(6);
  skip(11);
  await until('2.2', 'DONE 3');
  expect(new Set(await rows('2.2'))).toEqual(new Set(['INSTALLED']));
  expect(new Set(units.map(({ files }) => files))).toEqual(new Set([1]));
});

test.each([
  ['refuses', 'REFUSED'],
  ['keepsOld', 'OLD_VERSION'],
  ['vanishes', 'NOT_BACK'],
] as const)('a unit that %s counts against the limit, and the owner is told', async (conduct, reason) => {
  const { admin, world, upload, until, rows, skip, mail, updated } = await startFleet(4);
  world.conduct = () => conduct;
  await upload('2.2', { stageArray: [50, 100], soakMinutes: 0 });
  if (conduct === 'vanishes') {
    await vi.waitUntil(
      async () => (await rows('2.2')).filter((row) => row === 'PENDING').length === 2,
      20_000,
    );
    skip(11);
  }
  await until('2.2', 'HALTED 1');
  await expect
    .poll(async () => (await rows('2.2')).toSorted())
    .toEqual([reason, reason, 'WAITING', 'WAITING']);
  await expect
    .poll(() => mail)
    .toMatchObject([
      { to: 'admin@sky.local', text: expect.stringMatching(/of 2 cars had failed[^]*firmwares\/2\.2/) },
    ]);
  expect((await admin.get('/rollouts')).body.array).toEqual([{ fileName: '2.2' }]);
  expect(updated()).toHaveLength(2);
});

test('saving a halted rollout sends nothing; resuming excuses the failed, and a retry sends to them again', async () => {
  const { server, admin, world, upload, until, rows, steer, label, stateOf, rollout } = await startFleet(4);
  world.conduct = () => 'refuses';
  await upload('2.2', { stageArray: [25, 100], soakMinutes: 0 });
  await until('2.2', 'HALTED 1');
  world.conduct = () => 'installs';
  await steer('2.2', 'RESUME');
  await until('2.2', 'DONE 2');
  expect((await rows('2.2')).toSorted()).toEqual(['INSTALLED', 'INSTALLED', 'INSTALLED', 'REFUSED']);
  await steer('2.2', 'RETRY');
  await expect.poll(async () => new Set(await rows('2.2'))).toEqual(new Set(['INSTALLED']));
  expect(
    (await rollout('2.2')).historyArray
      .map(({ event }) => event)
      .toReversed()
      .slice(0, 3),
  ).toEqual(['STARTED', 'COUNTED', 'RESUME']);
  expect((await readLog(server)).filter(({ details }) => details.includes('rollout='))).toHaveLength(2);

  world.conduct = () => 'refuses';
  await upload('2.3', { stageArray: [25, 100] });
  await until('2.3', 'HALTED 1');
  expect((await admin.post(FLEET, label('2.3'))).status).toBe(200);
  expect(await stateOf('2.3')).toBe('HALTED 1');
});

test('offline cars give their places to others, are no successes, and get the file when they return', async () => {
  const { units, upload, stateOf, skip, rows, until } = await startFleet(12, 0);
  await upload('2.2', { stageArray: [10, 100], soakMinutes: 0 });
  const later = async () => [skip(1), await stateOf('2.2')][1];
  await units[0]!.connect();
  await units[1]!.connect();
  await expect
    .poll(async () => [skip(1), (await rows('2.2')).slice(0, 3)][1])
    .toEqual(['INSTALLED', 'INSTALLED', 'WAITING']);
  await expect.poll(later).toBe('RUNNING 2');
  for (const unit of units.slice(2, 11)) await unit.connect();
  await expect.poll(async () => (await rows('2.2')).filter((row) => row === 'INSTALLED').length).toBe(11);
  await expect.poll(later).toBe('DONE 2');
  await units[11]!.connect();
  await expect.poll(async () => (await rows('2.2'))[11]).toBe('INSTALLED');
  await until('2.2', 'DONE 2');
});

test('a driving car waits until it parks, and all wait for the window', async () => {
  const { server, units, upload, rows, skip } = await startFleet(2);
  const report = (speed: number) =>
    server.services.hub.report([{ imei: units[0]!.imei, time: now(), values: { speed } }]);
  const clock = (hours: number) => new Date(Date.now() + hours * 3_600_000).toISOString().slice(11, 16);
  await report(60);
  await upload('1.5', { module: '4', windowFrom: clock(1), windowTo: clock(3), timeZone: 'UTC' });
  await upload('2.2', { parkedOnly: true });
  await expect.poll(() => rows('2.2')).toEqual(['WAITING', 'INSTALLED']);
  await report(0);
  await expect.poll(() => rows('2.2')).toEqual(['INSTALLED', 'INSTALLED']);
  expect(await rows('1.5')).toEqual(['WAITING', 'WAITING']);
  skip(90);
  // They never announce that module.
  await expect.poll(() => rows('1.5')).toEqual(['UNCONFIRMED', 'UNCONFIRMED']);
});

test('a unit that is yet to install is not blamed for signing in after a restart', async () => {
  const { server, units, world, upload, rows } = await startFleet(2);
  world.conduct = () => 'staysSilent';
  await upload('2.2');
  await expect.poll(() => rows('2.2')).toEqual(['PENDING', 'PENDING']);
  await server.restart();
  await units[0]!.connect();
  units[1]!.version = 0x0202;
  await units[1]!.connect();
  await expect.poll(() => rows('2.2')).toEqual(['PENDING', 'INSTALLED']);
});

test('widening a trial to the fleet stages the new cars, and a held file never replaces a newer one', async () => {
  const { admin, units, upload, until, label, updated, rows, steer } = await startFleet(22);
  const trial = { uploadMethod: 'SELECTED_CARS', uuidCarArray: units[0]!.uuid };
  await upload('2.2', trial);
  await until('2.2', 'DONE 1');
  await admin.post(FLEET, label('2.2'));
  await until('2.2', 'SOAKING 1');
  expect(updated()).toHaveLength(2);

  const held = units.findIndex(({ files }) => files === 0);
  await upload('2.3', { ...trial, uuidCarArray: units[held]!.uuid });
  await expect.poll(async () => (await rows('2.2'))[held]).toBe('SUPERSEDED');
  await steer('2.2', 'CANCEL');
  expect((await rows('2.2')).filter((row) => row === 'CANCELLED')).toHaveLength(19);
  expect((await admin.get(`${FLEET}/2.2`)).body.counts).toMatchObject({
    loaded: 2,
    error: 20,
    calledOff: 20,
  });
  expect((await admin.post(FLEET, label('2.2'))).code).toBe('ERolloutState');
});

test('dropped connections among the updated cars halt a soak, and one action takes them back', async () => {
  const { admin, units, upload, until, rollout, skip, rows } = await startFleet(20);
  await upload('2.2');
  await until('2.2', 'DONE 1');
  expect((await admin.post('/rollouts/rollback', { fileName: '2.2' })).code).toBe('ERolloutNoPrevious');
  await upload('2.3', { stageArray: [30, 100], soakMinutes: 600 });
  await until('2.3', 'SOAKING 1');
  skip(2);
  for (const unit of units) if (unit.version === 0x0203) unit.hangUp();
  await until('2.3', 'HALTED 1');
  expect((await admin.get('/rollouts/2.3/comparison')).body.array[1]).toMatchObject({
    measure: 'DROPS',
    updatedHit: 6,
    updated: 6,
    controlHit: 0,
    control: 14,
    isHarm: true,
  });
  for (const unit of units) if (unit.version === 0x0203) await unit.connect();

  const { fileName } = (await admin.post('/rollouts/rollback', { fileName: '2.3' })).body;
  await until(fileName, 'DONE 1');
  expect(await rows(fileName)).toEqual(Array(6).fill('INSTALLED'));
  expect(new Set(units.map(({ version }) => version))).toEqual(new Set([0x0202]));
  expect(await rollout('2.3')).toMatchObject({
    state: 'CANCELLED',
    previousFileName: '2.2',
    rollbackFileName: fileName,
  });
  expect((await admin.post('/rollouts/rollback', { fileName: '2.3' })).code).toBe('ERolloutState');
  expect((await admin.get('/versions')).body.array).toMatchObject([
    { deviceVersion: 'SDM_3_0', version: '2.2', count: 20 },
  ]);
});

test('a rollout can be steered after its owner is deleted', async () => {
  const { server, admin, upload, steer, stateOf } = await startFleet(1, 0);
  const user = newUser({ attr: { array: ['SUPER_ADMIN'] } });
  const { uuid } = await ok(admin.post('/users', user));
  expect(await upload('2.2', {}, await signInAt(server.apiUrl, DEMO_PASSWORD, user.email))).toBeUndefined();
  await ok(admin.delete(`/users/${uuid}`));
  expect([await steer('2.2', 'CANCEL'), await stateOf('2.2')]).toEqual([undefined, 'CANCELLED 1']);
});
