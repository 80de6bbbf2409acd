import { createHash } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTestServer, type TestServer } from '../support/server';
import { newCarFields } from './fixtures';
import { now, uploadFile } from './helpers';
import { ok } from './people';

const FLEET = '/devices/multi_car_firmware';

let server: TestServer;
let admin: Awaited<ReturnType<TestServer['signIn']>>;
/** The IMEIs that were sent a file, and the receipts that wait to be given. */
const received: string[] = [];
const signals = new Map<string, AbortSignal>();
const held = new Map<string, Promise<unknown>>();

beforeAll(async () => {
  server = await startTestServer({ cars: 1 });
  admin = await server.signIn('admin');
  server.hub.attach({
    handles: (imei) => imei.startsWith('99'),
    execute: () => new Promise(() => {}),
    async receiveFirmware(imei, { bytes }, signal) {
      received.push(imei);
      signals.set(imei, signal);
      await held.get(imei);
      return { sha256: createHash('sha256').update(bytes).digest('hex') };
    },
  });
});
afterAll(() => server.stop());

let serial = 0;

/** A group of three offline cars, and a firmware for the first one's device. */
async function rollOut(choices = {}) {
  const fileName = `${++serial}.bin`;
  const group = (await ok(admin.post('/cgroups', { name: fileName }))).uuid;
  const cars: any[] = [];
  for (const [name, deviceVersion] of Object.entries({
    matching: 'SDM_3_0',
    differing: 'SDM_1_2',
    unknown: '',
  })) {
    const fields = { ...newCarFields(), name, deviceVersion };
    const { uuid } = await ok(admin.post('/cars', fields));
    await ok(admin.post('/cgroups/links/cars', { uuidHolder: group, uuidTarget: uuid }));
    cars.push({ ...fields, uuid });
  }
  const fields = {
    fileName,
    deviceVersion: 'SDM_3_0',
    version: '1',
    uploadMethod: 'CAR_GROUPS',
    uuidCgroupArray: group,
    ...choices,
  };
  expect(await uploadFile(server.apiUrl + FLEET, admin.access, fields, Buffer.from(fileName))).toBe(200);
  return {
    cars,
    fileName,
    edit: async (edits = {}) =>
      (await admin.post(FLEET, { ...(await ok(admin.get(`${FLEET}/${fileName}`))), ...edits })).code,
    remove: (car) => ok(admin.delete(`/devices/firmware/${car.uuid}/${fileName}`)),
    rows: async () => {
      const { array } = await ok(admin.get(`/devices/firmware?file_name=${fileName}`));
      return Object.fromEntries(array.map((row) => [row.carName, row.reason || row.status]));
    },
  };
}

const comeOnline = (...cars) =>
  server.hub.report(cars.map(({ imei }) => ({ imei, time: now(), values: { online: 1 } })));
const naming = (...cars) => ({ uploadMethod: 'SELECTED_CARS', uuidCarArray: cars.map(({ uuid }) => uuid) });

test('unknown hardware is left out unless it is included or named, and other hardware never waits', async () => {
  const { cars, edit, rows } = await rollOut();
  expect(await rows()).toEqual({ matching: 'WAITING' });
  await edit({ includeUnknown: true });
  expect(await rows()).toEqual({ matching: 'WAITING', unknown: 'WAITING' });
  await edit({ includeUnknown: false, ...naming(...cars) });
  expect(await rows()).toEqual({ matching: 'WAITING', differing: 'DEVICE_VERSION', unknown: 'WAITING' });

  await comeOnline(...cars);
  await expect.poll(rows).toEqual({ matching: 'LOADED', differing: 'DEVICE_VERSION', unknown: 'LOADED' });
  expect(received).not.toContain(cars[1].imei);
});

test.each([
  ['SDM_1_2', 'DEVICE_VERSION'],
  ['', 'DEVICE_UNKNOWN'],
])('an offline car whose device version becomes "%s" stops waiting', async (deviceVersion, reason) => {
  const { cars, rows } = await rollOut();
  await ok(admin.put('/cars', { ...cars[0], deviceVersion }));
  await expect.poll(rows).toEqual({ matching: reason });
});

test('what a file is for can be corrected until a car has it, and then not even with that car taken off', async () => {
  const { cars, edit, rows, remove } = await rollOut();
  expect(await edit({ deviceVersion: 'SDM_1_2', version: '2' })).toBeUndefined();
  await comeOnline(cars[1]);
  await expect.poll(rows).toEqual({ differing: 'LOADED' });
  await remove(cars[1]);
  for (const edits of [{ deviceVersion: 'SDM_3_0' }, { version: '3' }, { module: '4' }])
    expect(await edit(edits)).toBe('EFirmwareAlreadySent');
  expect(await edit({ includeUnknown: true })).toBeUndefined();
});

test('a car that was taken off stays off on a retry, until it is named or brought back', async () => {
  const { cars, edit, rows, remove } = await rollOut({ includeUnknown: 'true' });
  await remove(cars[0]);
  await edit();
  expect(await rows()).toEqual({ unknown: 'WAITING' });
  await edit({ restoreRemoved: true });
  expect(await rows()).toEqual({ matching: 'WAITING', unknown: 'WAITING' });

  await edit(naming(cars[0], cars[2]));
  await remove(cars[0]);
  await edit();
  expect(await rows()).toEqual({ unknown: 'WAITING' });
  await edit(naming(cars[0]));
  expect(await rows()).toEqual({ matching: 'WAITING' });
});

test("a car's new device has not loaded the file, and gets it on a retry", async () => {
  const { cars, edit, rows } = await rollOut();
  await comeOnline(cars[0]);
  await expect.poll(rows).toEqual({ matching: 'LOADED' });
  const replaced = { ...cars[0], imei: newCarFields().imei };
  await ok(admin.put('/cars', replaced));
  expect(await rows()).toEqual({ matching: 'DEVICE_REPLACED' });

  await edit();
  await comeOnline(replaced);
  await expect.poll(rows).toEqual({ matching: 'LOADED' });
  expect(received).toContain(replaced.imei);
});

test('the receipt of a device that was replaced during the transfer does not count for the new one', async () => {
  const { cars, rows } = await rollOut();
  let answer = () => {};
  held.set(cars[0].imei, new Promise<void>((resolve) => (answer = resolve)));
  await comeOnline(cars[0]);
  await expect.poll(() => received).toContain(cars[0].imei);
  const replaced = { ...cars[0], imei: newCarFields().imei };
  await ok(admin.put('/cars', replaced));
  answer();
  await comeOnline(replaced);
  await expect.poll(rows).toEqual({ matching: 'LOADED' });
  expect(received).toContain(replaced.imei);
});

test('deleting a firmware ends its transfers', async () => {
  const { cars, fileName } = await rollOut();
  const [{ imei }] = cars;
  let answer = () => {};
  held.set(imei, new Promise<void>((resolve) => (answer = resolve)));
  await comeOnline(cars[0]);
  await expect.poll(() => signals.get(imei)?.aborted).toBe(false);
  await ok(admin.delete(`${FLEET}/${fileName}`));
  expect(signals.get(imei)?.aborted).toBe(true);
  answer();
});
