import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { signInFirst, type Standalone, startTestStandalone } from '../../support/standalone';
import { openTerminal } from '../egts/terminal';
import { addDeviceCar, devicePort } from './wire';

const [ON, OFF] = [
  { code: 0x09, value: '0200' },
  { code: 0x0a, value: '0200' },
];
const WIRING = { commandArray: [{ cmd: 'UNLOCK', output: 2, action: 'PULSE' }] };

let server: Standalone;
let admin: Awaited<ReturnType<typeof signInFirst>>;
beforeAll(async () => {
  server = await startTestStandalone({ egtsPort: 0 });
  admin = await signInFirst(server.apiUrl, server.oneTimePassword);
});
afterAll(() => server.stop());

async function obedientUnit(imei: string) {
  const unit = await openTerminal(devicePort(server, 'EGTS'));
  unit.onCommand = (asked) => unit.reply(asked, 0);
  await unit.signIn(imei);
  return unit;
}

test('a pulse switches the output on, and then off', async () => {
  const car = await addDeviceCar(admin, 'EGTS', WIRING);
  const unit = await obedientUnit(car.imei);
  expect(await car.command('UNLOCK')).toBe('RESULT_OK');
  expect(unit.commands()).toMatchObject([ON, OFF]);
});

test('a pulse that is cut is ended on the next connection, and not begun again', async () => {
  const car = await addDeviceCar(admin, 'EGTS', WIRING);
  const unit = await obedientUnit(car.imei);
  unit.onCommand = () => unit.socket.destroy();
  expect(await car.command('UNLOCK')).toBe('ECommandSendTimeOut');
  expect(unit.commands()).toMatchObject([ON]);
  expect(await (await obedientUnit(car.imei)).nextCommand()).toMatchObject(OFF);
});

test('a pulse whose end is refused is no success, and is ended again', async () => {
  const car = await addDeviceCar(admin, 'EGTS', WIRING);
  const unit = await obedientUnit(car.imei);
  unit.onCommand = (asked) => unit.reply(asked, Number(unit.commands().length === 2));
  expect(await car.command('UNLOCK')).toBe('RESULT_ERROR');
  await expect.poll(unit.commands).toMatchObject([ON, OFF, OFF]);
});

test('nothing of a request stays in memory once it has ended', async () => {
  const car = await addDeviceCar(admin, 'EGTS', WIRING);
  await obedientUnit(car.imei);
  const { cars, devices } = server.services;
  const session = devices.connections.of(cars.get(car.uuid)!)!;
  const signal = await session.ask(
    'COMMAND',
    new AbortController().signal,
    async (given) => new WeakRef(given),
  );
  setFlagsFromString('--expose-gc');
  await expect.poll(() => runInNewContext('gc()') ?? signal.deref() === undefined).toBe(true);
});
