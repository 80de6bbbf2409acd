import { afterAll, beforeAll, expect, test } from 'vitest';
import { CAST } from '#server/protocols/simulator/cast';
import { startTestServer, type TestServer } from '../support/server';
import { addCar } from './fixtures';
import { now, readLog } from './helpers';

const PARAMS = '/devices/params';
let server: TestServer;
let admin: Awaited<ReturnType<TestServer['signIn']>>;
beforeAll(async () => {
  server = await startTestServer({ cars: 7, commandTimeoutMs: 500 });
  admin = await server.signIn('admin');
});
afterAll(() => server.stop());

const uuidOf = (index: number = CAST.alwaysParked) => server.cars[index]!.uuid;
const read = (car: string, number: number) => admin.get(`${PARAMS}/${car}/${number}`);
const isSent = async (car: string, number: number) => (await read(car, number)).body.isSent;
const send = (cmd: string, index?: number, user = admin) =>
  user.post('/devices/command/send', { uuidCar: uuidOf(index), cmd });
const statusOf = async (cmd: string) => (await send(cmd)).body.status;
const base64 = (text: string) => Buffer.from(text).toString('base64');

/** Connects a device and lists what it receives. It confirms each value when `confirm` resolves. */
async function connectDevice(imei: string, confirm = () => Promise.resolve()) {
  const received: [number, string | undefined][] = [];
  server.hub.attach({
    handles: (asked) => asked === imei,
    execute: async () => ({ status: 'RESULT_ILL' }),
    sdm: {
      modulesOf: () => [],
      send: async () => 'RESULT_ILL',
      setParam(_imei, number, value) {
        received.push([number, value && Buffer.from(value).toString()]);
        return confirm();
      },
    },
  });
  await server.hub.report([{ imei, time: now(), values: { online: 1 } }]);
  return received;
}

test('modules agree with the report, and a car that was never seen has none', async () => {
  const { uuid, vin } = server.cars[CAST.alwaysParked]!;
  const { array } = (await admin.get(`/devices/modules?uuid_car=${uuid}`)).body;
  expect(array.map((row) => row.moduleType)).toEqual(['1', '2', '3', '4', '5', '7', '8']);
  const { ecus } = (await admin.get(`/devices/reports/${vin}`)).body.lastReport;
  expect(array).toMatchObject(ecus.find(({ name }) => name === 'SDM').modules);
  expect((await admin.get(`/devices/modules?uuid_car=${uuidOf(CAST.neverSeen)}`)).code).toBe(
    'EEgtsModuleNotFound',
  );
});

test('a parameter is added, changed and deleted on a simulated unit, and logged without its value', async () => {
  const param = { uuidCar: uuidOf(), number: 700 };
  await admin.post(PARAMS, { ...param, data: base64('secret') });
  await expect.poll(() => isSent(uuidOf(), 700)).toBe(true);
  expect(await statusOf('PARAM 700')).toBe('RESULT_OK');

  await admin.put(PARAMS, { ...param, data: '__4' });
  expect((await read(uuidOf(), 700)).body.array).toMatchObject([{ ...param, data: '//4=' }]);

  await admin.delete(`${PARAMS}/${uuidOf()}/700`);
  expect((await read(uuidOf(), 700)).code).toBe('EEgtsParamNotFound');
  await expect.poll(() => statusOf('PARAM 700')).toBe('RESULT_NOT_CONFIG');
  const log = (await readLog(server)).filter(({ details }) => details.includes('number=700'));
  expect(log.map(({ action, details }) => `${action} ${details}`)).toEqual([
    'SEND_PARAMS object=param; number=700; operation=add; bytes=6',
    'SEND_PARAMS object=param; number=700; operation=change; bytes=2; old.bytes=6',
    'SEND_PARAMS object=param; number=700; operation=delete',
  ]);
});

test('bad input is refused by name, and exactly 1024 bytes are taken', async () => {
  const add = async (fields: object) =>
    (await admin.post(PARAMS, { uuidCar: uuidOf(), number: 701, data: '', ...fields })).code;
  for (const number of [0, 65_536, 1.5, 'x']) expect(await add({ number })).toBe('EInvalidArgument');
  expect(await add({ data: 'не base64' })).toBe('EInvalidArgument');
  expect(await add({ data: base64('a'.repeat(1025)) })).toBe('ECommandDataOverflow');
  expect(await add({ data: base64('a'.repeat(1024)) })).toBeUndefined();
  expect(await add({})).toBe('EEgtsParamAlreadyExist');
  expect((await admin.put(PARAMS, { uuidCar: uuidOf(), number: 702 })).code).toBe('EEgtsParamNotFound');
  expect((await admin.get(PARAMS)).code).toBe('EInvalidArgument');
  expect((await send(' ')).code).toBe('EInvalidArgument');
  expect((await send('я'.repeat(513))).code).toBe('ECommandDataOverflow');
});

test('a value changed on its way is delivered too', async () => {
  const { uuid: uuidCar, imei } = await addCar(server, admin);
  await admin.post(PARAMS, { uuidCar, number: 1, data: base64('old') });
  const received = await connectDevice(imei, async () => {
    if (received.length === 1) await admin.put(PARAMS, { uuidCar, number: 1, data: base64('new') });
  });
  await expect.poll(() => isSent(uuidCar, 1)).toBe(true);
  expect(received.at(-1)).toEqual([1, 'new']);
});

test("a car's new device gets its parameters, and they go when the car is deleted", async () => {
  const { uuid: uuidCar, imei } = await addCar(server, admin);
  const { id } = server.services.cars.get(uuidCar)!;
  await connectDevice(imei);
  await admin.post(PARAMS, { uuidCar, number: 1, data: base64('apn') });
  await expect.poll(() => isSent(uuidCar, 1)).toBe(true);

  await admin.put('/cars', { ...(await admin.get(`/cars/${uuidCar}`)).body, imei: '990000001000001' });
  expect(await isSent(uuidCar, 1)).toBe(false);
  const received = await connectDevice('990000001000001');
  await expect.poll(() => received).toEqual([[1, 'apn']]);

  await admin.delete(`/cars/${uuidCar}`);
  const rows = server.services.database.read.selectFrom('sdmParams').selectAll().where('car', '=', id);
  expect(await rows.execute()).toEqual([]);
});

test('the simulated unit gives every status, and each command is logged with its result', async () => {
  const story = [
    ['ping', 'RESULT_OK'],
    ['CANCEL', 'RESULT_NOT_FOUND'],
    ['SELFTEST', 'RESULT_IN_PROCESS'],
    ['SELFTEST', 'RESULT_ERROR'],
    ['CANCEL', 'RESULT_DEL'],
    ['PARAM 9', 'RESULT_NOT_CONFIG'],
    ['REBOOT', 'SEND_CONFIRMED'],
    ['ANSWER SEND_TIMEOUT', 'SEND_TIMEOUT'],
    ['ANSWER', 'NOT_SET'],
    ['UNLOCK', 'RESULT_ILL'],
  ] as const;
  for (const [cmd, status] of story) expect([cmd, await statusOf(cmd)]).toEqual([cmd, status]);
  expect((await send('PING', CAST.longOffline)).code).toBe('ECarNotOnLine');
  expect((await send('PING', CAST.neverAnswers)).code).toBe('ECommandSendTimeOut');
  expect((await readLog(server)).slice(-3)).toMatchObject([
    { action: 'SEND_COMMAND', details: 'sdm=UNLOCK; result=RESULT_ILL' },
    { details: 'sdm=PING; result=ECarNotOnLine' },
    { details: 'sdm=PING; result=ECommandSendTimeOut' },
  ]);
});

test.each([
  ['RESET AC=1234 ADR=2', 'RESET AC=… ADR=2'],
  ['setparam 2001:internet;2003:my secret', 'setparam 2001:…,2003:…'],
  ['login pass setparam 2001:a;2003:secret', 'login pass …,2003:…'],
  ['set user=mts sim_pass="my secret"', 'set user=mts sim_pass=…'],
  ['PASSWORD 0000 1111', 'PASSWORD …'],
  ['password123456 654321', 'password…'],
  ['APN,internet,user,secret#', 'APN,…'],
  ['AT+CPIN=1234', 'AT+CPIN=…'],
  ['bypass pin 3 on', 'bypass pin 3 on'],
  ['getparam 2003', 'getparam 2003'],
])('the raw command %s is logged as %s', async (cmd, logged) => {
  await send(cmd);
  expect((await readLog(server)).at(-1).details).toContain(`sdm=${logged}; result=`);
});

test('each call needs its attribute, and a right on that car', async () => {
  const stranger = await addCar(server, admin);
  const codes = async (login: string, { uuid: uuidCar, vin }: { uuid: string; vin: string }) => {
    const user = await server.signIn(login);
    const replies = [
      await user.get(`/devices/modules?uuid_car=${uuidCar}`),
      await user.get(`${PARAMS}?vin_array=${server.cars[CAST.alwaysParked]!.vin}&vin_array=${vin}`),
      await user.post(PARAMS, { uuidCar, number: 5 }),
      await user.put(PARAMS, { uuidCar, number: 5 }),
      await user.get(`${PARAMS}/${uuidCar}/5`),
      await user.delete(`${PARAMS}/${uuidCar}/5`),
      await user.post('/devices/command/send', { uuidCar, cmd: 'PING' }),
    ];
    return [...new Set(replies.map(({ status, code }) => code ?? status))];
  };
  expect(await codes('operator', server.cars[CAST.alwaysParked]!)).toEqual(['EPermissionDenied']);
  expect(await codes('expert', stranger)).toEqual(['ECarPermissionDenied']);
  expect(await codes('expert', server.cars[CAST.alwaysParked]!)).toEqual([200]);
});

test("an offline car's changes wait through a restart, and arrive when it is back", async () => {
  const { uuid: uuidCar, imei, vin } = await addCar(server, admin);
  await admin.post(PARAMS, { uuidCar, number: 1, data: base64('точка') });
  await admin.post(PARAMS, { uuidCar, number: 2, data: base64('gone') });
  await admin.delete(`${PARAMS}/${uuidCar}/2`);
  await server.restart();
  const { array } = (await admin.get(`${PARAMS}?vin_array=${vin}`)).body;
  expect(array).toEqual([
    { uuidCar, number: 1, data: base64('точка'), isSent: false, isDeleted: false, isRefused: false },
  ]);
  const withDeleted = async () =>
    (await admin.get(`${PARAMS}?vin_array=${vin}&with_deleted=true`)).body.array;
  expect(await withDeleted()).toMatchObject([{ number: 1 }, { number: 2, isSent: false, isDeleted: true }]);

  const received = await connectDevice(imei);
  await expect
    .poll(() => received)
    .toEqual([
      [1, 'точка'],
      [2, undefined],
    ]);
  await expect.poll(withDeleted).toMatchObject([{ number: 1, isSent: true }]);
  expect(await isSent(uuidOf(CAST.longOffline), 515)).toBe(false);
  expect(await isSent(uuidOf(CAST.neverAnswers), 515)).toBe(false);
});
