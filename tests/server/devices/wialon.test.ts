import { afterAll, beforeAll, expect, test } from 'vitest';
import { signInFirst, type Standalone, startTestStandalone } from '../../support/standalone';
import { now } from '../helpers';
import { ok } from '../people';
import { ipsLine, ipsPacked, ipsTime, wialonUnit } from './packets';
import { addDeviceCar, devicePort } from './wire';

const T = now() - 3600;
const short = (time = T) => `${ipsTime(time)};5544.6025;N;03739.6834;W;42;180;150;7`;
const full = (rest: string) => `${short()};${rest}`;

let server: Standalone;
let admin: Awaited<ReturnType<typeof signInFirst>>;
beforeAll(async () => {
  server = await startTestStandalone({ wialonPort: 0 });
  admin = await signInFirst(server.apiUrl, server.oneTimePassword);
});
afterAll(() => server.stop());

const newUnit = () => wialonUnit(devicePort(server, 'WIALON'));

async function connected(version = '2.0', wiring?: object) {
  const [car, unit] = [await addDeviceCar(admin, 'WIALON', wiring), await newUnit()];
  const line = (type: string, body: string) =>
    version === '2.0' ? ipsLine(type, body) : `#${type}#${body}\r\n`;
  const say = (type: string, body: string) => unit.ask(line(type, body));
  expect(await say('L', `${version === '2.0' ? '2.0;' : ''}${car.imei};NA`)).toBe('#AL#1');
  return { car, unit, say };
}

test.each(['1.1', '2.0'])('version %s gives positions, parameters and the black box', async (version) => {
  const { car, unit, say } = await connected(version);
  expect(await say('D', full('0.9;5;0;14.77,NA,3.6;K7;count:1:564,fuel:2:45.8,hw:3:Версия 4'))).toBe('#AD#1');
  expect(await car.state()).toMatchObject({
    latitude: expect.closeTo(55.743375, 6),
    longitude: expect.closeTo(-37.66139, 6),
    speed: 42,
    heading: 180,
    altitude: 150,
    satellites: 7,
    engine_running: 1,
    in2: 0,
    in3: 1,
    adc1: 14.77,
    adc3: 3.6,
    driver_key: 'K7',
    count: 564,
    fuel: 45.8,
    hw: 'Версия 4',
  });
  expect(await say('SD', short(T + 10))).toBe('#ASD#1');
  expect(await say('B', [short(T - 20), short(T - 10), short()].join('|'))).toBe('#AB#3');
  expect(await unit.ask('#P#\r\n')).toBe('#AP#');
  expect(await car.track()).toEqual([T - 20, T - 10, T, T + 10]);
});

test.each([
  ['SD', 'too;few', '-1'],
  ['SD', short().replace(/^\d+/, '991326'), '0'],
  ['SD', short(T + 5 * 3600), '0'],
  ['SD', short().replace('5544.6', '5574.6'), '10'],
  ['SD', short().replace(';42;', ';fast;'), '11'],
  ['SD', short().replace(/7$/, '1e999'), '12'],
  ['D', full('1;x;0;;NA;NA'), '13'],
  ['D', full('1;0;0;1,volts;NA;NA'), '14'],
  ['D', full('1;0;0;;NA;name:9:1'), '15'],
])('#%s#%s is answered with %s, and not stored', async (type, body, code) => {
  const { car, say } = await connected();
  expect(await say(type, body)).toBe(`#A${type}#${code}`);
  expect(await car.track()).toEqual([]);
});

test('a bad checksum gets its code, in the order of the packets, and a packed line is read', async () => {
  const { car, unit } = await connected();
  unit.write(ipsPacked(ipsLine('SD', short())));
  unit.write(`#SD#${short(T + 1)};0000\r\n#D#${full('1;0;0;;NA;NA')};0000\r\n`);
  expect([await unit.line(), await unit.line(), await unit.line()]).toEqual(['#ASD#1', '#ASD#13', '#AD#16']);
  expect(await car.track()).toEqual([T]);
});

test('a message with no position keeps its values, and SOS raises an alarm', async () => {
  const { car, say } = await connected();
  expect(await say('D', 'NA;NA;NA;NA;NA;NA;NA;NA;NA;NA;NA;NA;NA;;NA;SOS:1:1,pwr:2:12.1')).toBe('#AD#1');
  expect(await car.state()).toMatchObject({ alarm_kind: 'sos', pwr: 12.1 });
  expect(await car.track()).toEqual([]);
});

test('a car that has a key takes it as the password, and a change of the key ends the connection', async () => {
  const { car, unit: keyless } = await connected();
  const { identifier } = await ok(admin.post('/devices/keys', { uuidCar: car.uuid }));
  await keyless.closed;
  for (const password of ['NA', 'wrong']) {
    const refused = await newUnit();
    expect(await refused.ask(`#L#${car.imei};${password}\r\n`)).toBe('#AL#01');
    await refused.closed;
  }
  const unit = await newUnit();
  expect(await unit.ask(`#L#${identifier.replace(':', ';')}\r\n`)).toBe('#AL#1');
  expect(await car.status()).toMatchObject({ identification: 'KEY', protocol: 'WIALON' });
  await ok(admin.post('/devices/keys', { uuidCar: car.uuid }));
  await unit.closed;
});

test('a raw command goes as one message, and only its sending is confirmed', async () => {
  const { car, unit } = await connected();
  expect(await car.command('one\r\n#M#two', 'send')).toBe('ECommandText');
  expect(await car.command('Вернитесь на базу', 'send')).toBe('SEND_CONFIRMED');
  expect(await unit.line()).toBe('#M#Вернитесь на базу');
});

test('the engine of a car that rolls and sends no speed is not stopped', async () => {
  const { car, say } = await connected('2.0', { commandArray: [{ cmd: 'ENGINE_OFF', raw: 'stop' }] });
  for (const [age, north] of [
    [12, '5544.6025'],
    [2, '5544.6115'],
  ] as const)
    expect(await say('SD', `${ipsTime(now() - age)};${north};N;03739.6834;E;NA;NA;NA;7`)).toBe('#ASD#1');
  expect(await car.state()).toMatchObject({ speed: 0 });
  expect(await car.command('ENGINE_OFF')).toBe('ECommandNeedsStandstill');
});
