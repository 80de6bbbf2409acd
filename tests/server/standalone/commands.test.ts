import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import Libsql from 'libsql';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { installCommandLine, type CommandLine } from '../../support/commandLine';
import { portOf, rawClient } from '../../support/server';
import {
  ADMIN_PASSWORD,
  FIRST_ADMIN,
  identifierIn,
  passwordIn,
  sendFix,
  signInAt,
  signInFirst,
} from '../../support/standalone';
import { newCarFields } from '../fixtures';
import { codeIn, now, openEvents, uploadFile } from '../helpers';
import { at, readerOf } from './tracker';

let cli: CommandLine;
beforeAll(async () => {
  cli = await installCommandLine();
});
afterAll(() => cli.remove());

const SERVE = ['serve', '--port', '0', '--captcha', 'none'];
const read = (...path: string[]) => readFile(join(cli.root, ...path), 'latin1');

async function startWithCar(data: string, ...args: string[]) {
  const server = await cli.start(...SERVE, '--data', data, ...args);
  const admin = await signInFirst(server.apiUrl, passwordIn(server.output.stdout));
  const car = newCarFields();
  const { uuid } = (await admin.post('/cars', car)).body;
  const id = identifierIn(await cli.result('key', 'issue', car.imei, '--data', data));
  return { server, admin, car: { ...car, uuid }, id };
}

test('serve starts empty, prints one password once, and a lost one is replaced while it runs', async () => {
  const login = 'anna@fleet.test';
  const first = await cli.start(...SERVE, '--admin', 'Anna@Fleet.test');
  const printed = passwordIn(first.output.stdout);
  const admin = await signInAt(first.apiUrl, printed, login);
  await admin.edit({ password: 'Forgotten1' });
  expect([(await admin.get('/cars')).body.array, (await admin.get('/users')).body.array.length]).toEqual([
    [],
    1,
  ]);
  expect(await (await fetch(`${first.url}/config.json`)).json()).toMatchObject({ demoAccounts: [] });
  first.child.kill('SIGINT');
  expect([await first.exit, first.output.stderr]).toEqual([0, '']);
  expect(await cli.refusal('demo', '--port', '0', '--data', '.sky-web/data')).toContain('holds real data');

  const second = await cli.start(...SERVE);
  expect(second.output.stdout).not.toContain('one-time');
  const earlier = await signInAt(second.apiUrl, 'Forgotten1', login);
  expect(await cli.refusal('password', 'nobody@fleet.test')).toContain(`The administrators are: ${login}`);
  const recovered = await signInAt(second.apiUrl, passwordIn(await cli.result('password')), login);
  expect((await earlier.edit({ password: 'Stolen123' })).code).toBe('EPassword');
  expect((await recovered.edit({ password: 'Remembered1' })).status).toBe(200);
  expect((await earlier.get('/cars')).code).toBe('ETokenError');
  for (const password of [printed, 'Forgotten1'])
    await expect(signInAt(second.apiUrl, password, login)).rejects.toThrow('EPasswordOrCode');
});

test("serve and its commands refuse the demo's data, a missing folder and bad values", async () => {
  const demo = await cli.start('demo', '--port', '0', '--cars', '1');
  demo.child.kill();
  await demo.exit;
  const before = await read('.sky-web/demo/sky-web.db');
  for (const [args, message] of [
    [[...SERVE, '--data', '.sky-web/demo'], 'holds demo data'],
    [['password', '--data', '.sky-web/demo'], 'holds demo data'],
    [['key', 'list', '--data', 'absent'], 'There is no database in absent'],
    [['backup', 'copy.db', '--data', 'absent'], 'There is no database in absent'],
    [['key', 'list', '--data', '.sky-web/demo/sky-web.db'], 'Cannot read'],
    [[...SERVE, '--data', 'absent', '--keep-days', '1.5'], 'whole number'],
    [[...SERVE, '--data', 'absent', '--trust-proxy', '10.0.0.0/33'], 'Expected addresses'],
  ] as const)
    expect(await cli.refusal(...args)).toContain(message);
  expect([existsSync(join(cli.root, 'absent')), (await read('.sky-web/demo/sky-web.db')) === before]).toEqual(
    [false, true],
  );
});

test('a key is issued, replaced and revoked while the server runs, with effect at once', async () => {
  await mkdir(join(cli.root, 'keys'), { mode: 0o755 });
  const { server, admin, car, id } = await startWithCar('keys');
  for (const file of ['sky-web.db', 'sky-web.db-wal'])
    expect((await stat(join(cli.root, 'keys', file))).mode & 0o077, `others' rights to ${file}`).toBe(0);
  const key = (...args: string[]) => ['key', ...args, '--data', 'keys'];
  const statusOf = async (one: string) => (await sendFix(server.url, { id: one, ...at(0) })).status;
  expect(await statusOf(id)).toBe(200);
  const next = identifierIn(await cli.result(...key('issue', car.imei)));
  expect([await statusOf(id), await statusOf(next)]).toEqual([401, 200]);
  expect(await cli.result(...key('list'))).toMatch(new RegExp(`^${car.imei}  ${car.vin}  issued [\\d-]+\n$`));
  await cli.result(...key('revoke', car.imei));
  expect(await statusOf(next)).toBe(401);
  expect(await cli.refusal(...key('revoke', car.imei))).toContain('has no key');
  expect(await cli.refusal(...key('issue', '1'))).toContain('No car has this IMEI');
  const unit = { ...newCarFields(), deviceProtocol: 'TELTONIKA' };
  await admin.post('/cars', unit);
  expect(await cli.refusal(...key('issue', unit.imei))).toContain('TELTONIKA, has no place for a key');
  expect(await cli.refusal(...key('issue', '--relay', 'two\nlines'))).toContain('one line');

  const log = (await admin.get(`/logs?type=cars&uuid_car=${car.uuid}`)).body.array;
  const aboutKeys = log.filter((record: any) => record.details.includes('trackerKey'));
  expect(aboutKeys.map((record: any) => record.action)).toEqual(['DELETE', 'INSERT', 'INSERT']);
});

test('a backup made during writes is restored whole, and neither step replaces anything', async () => {
  const { server, admin, car, id } = await startWithCar('original');
  const firmware = randomBytes(3_000_000);
  const rollout = { deviceVersion: 'SDM_3_0', uploadMethod: 'ALL_CARS', includeUnknown: 'true' };
  await uploadFile(`${server.apiUrl}/devices/multi_car_firmware`, admin.access, rollout, firmware);
  const timestamp = now();
  await sendFix(server.url, { id, ...at(0), timestamp });

  const writing = new AbortController();
  const statuses = new Set<number>();
  const writes = (async () => {
    while (!writing.signal.aborted) statuses.add((await admin.post('/cars', newCarFields())).status);
  })();
  await cli.result('backup', "ночь's copy.db", '--data', 'original');
  await cli.result('password', '--data', 'original');
  writing.abort();
  await writes;
  expect(statuses).toEqual(new Set([200]));

  const copy = await read("ночь's copy.db");
  expect((await stat(join(cli.root, "ночь's copy.db"))).mode & 0o077).toBe(0);
  expect(await cli.refusal('backup', "ночь's copy.db", '--data', 'original')).toContain('already exists');
  expect(await cli.refusal('restore', "ночь's copy.db", '--data', 'original')).toContain(
    'already holds a database',
  );
  expect((await read("ночь's copy.db")) === copy).toBe(true);
  for (const content of [copy.slice(0, copy.length / 2), '']) {
    await writeFile(join(cli.root, 'broken.db'), content, 'latin1');
    expect(await cli.refusal('restore', 'broken.db', '--data', 'restored')).toContain(
      'Cannot copy broken.db',
    );
    expect(await readdir(join(cli.root, 'restored'))).toEqual(['server.lock']);
  }

  await cli.result('restore', "ночь's copy.db", '--data', 'restored');
  const restored = await cli.start(...SERVE, '--data', 'restored');
  const again = await signInAt(restored.apiUrl, ADMIN_PASSWORD);
  expect((await sendFix(restored.url, { id, ...at(10), timestamp: timestamp + 1 })).result).toBe('stored');
  expect(await readerOf(again, car.uuid).track()).toEqual([timestamp, timestamp + 1]);
  expect((await again.get('/devices/multi_car_firmware')).body.array).toMatchObject([
    { size: firmware.length },
  ]);

  const database = new Libsql(join(cli.root, 'restored/sky-web.db'));
  const column = (query: string): any[] => database.prepare(query).pluck().all();
  expect(Buffer.from(column('select bytes from firmwareFiles')[0]).equals(firmware)).toBe(true);
  // A car and its record are one transaction, so a torn copy would have one without the other.
  const logged = column("select car from actionLog where details like 'object=car;%' order by id");
  expect(column('select uuid from cars order by id')).toEqual(logged);
  expect(logged.length).toBeGreaterThan(1);
  database.close();
});

test('no secret reaches the output or the database, even when requests fail, and the stop is clean', async () => {
  const messages: string[] = [];
  const gateway = createServer((request, response) => {
    void json(request).then((body: any) => {
      messages.push(body.text);
      response.writeHead(500).end();
    });
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void gateway.close());
  await once(gateway, 'listening');
  const host = `127.0.0.1:${portOf(gateway)}`;
  const secrets = { password: 'Planted-Pa55', wrong: 'Mistyped-Pa55', gateway: 'planted-gateway-secret' };
  const smsUrl = `http://user:${secrets.gateway}@${host}/?token=${secrets.gateway}`;
  const { server, admin, id } = await startWithCar('secrets', '--sms-url', smsUrl);
  const [oneTime, key] = [passwordIn(server.output.stdout), id.split(':')[1]!];
  const anonymous = rawClient(server.apiUrl);

  await admin.edit({ password: secrets.password, oldPassword: ADMIN_PASSWORD, phone: '+79160000000' });
  await anonymous.post('/auth/login', { login: FIRST_ADMIN, password: secrets.wrong });
  await anonymous.post('/auth/login', { login: secrets.password, password: secrets.password });
  await anonymous.post('/auth/refresh_access_token', { refresh: admin.refresh });
  await anonymous.post('/auth/send_code', { login: '+79160000000' });
  await expect.poll(() => server.output.stderr).toContain('Sending sms failed');
  const code = codeIn(messages[0]!);
  await sendFix(server.url, { id, ...at(0) });
  await sendFix(server.url, { id, lat: 'north' });
  const events = await openEvents(server, admin.access);

  // A fault of the server's own is what it reports in full.
  const database = new Libsql(join(cli.root, 'secrets/sky-web.db'));
  for (const table of ['changes', 'sessions'])
    database.exec(
      `create trigger ${table}Fail before insert on ${table} begin select raise(abort, 'disk is full'); end`,
    );
  expect((await sendFix(server.url, { id, ...at(50) })).status).toBe(500);
  expect(
    (await anonymous.post('/auth/login', { login: FIRST_ADMIN, password: secrets.password })).status,
  ).toBe(500);
  expect((await anonymous.post('/auth/login', { login: '+79160000000', code })).status).toBe(500);

  database.exec('pragma busy_timeout = 20000; drop trigger changesFail; drop trigger sessionsFail');
  database.close();
  server.child.kill('SIGTERM');
  expect([await server.exit, await events.closed]).toEqual([0, 1006]);
  const { stdout, stderr } = server.output;
  expect(stderr).toMatch(/Sending sms failed.*GET \/osmand failed.*POST \/api\/v2\/auth\/login failed/s);
  const refusals = [
    await cli.refusal(...SERVE, '--smtp', `smpt://user:${secrets.gateway}@${host}`),
    await cli.refusal('key', 'revoke', id, '--data', 'secrets'),
  ];
  const output = [stdout.replace(oneTime, ''), stderr, ...refusals].join();
  expect(output).not.toMatch(new RegExp(`\\b${code}\\b`));
  expect(await read('secrets/sky-web.db-wal').catch(() => '')).toBe('');
  const everything = output + (await read('secrets/sky-web.db'));
  const planted = [...Object.values(secrets), ADMIN_PASSWORD, oneTime, key, admin.access, admin.refresh];
  expect(planted.filter((secret) => everything.includes(secret))).toEqual([]);
});

test.runIf(process.platform === 'linux')(
  'backup and restore rename a file only once it is closed',
  async () => {
    const { server } = await startWithCar('renamed');
    server.child.kill();
    await server.exit;
    await writeFile(
      join(cli.root, 'watch.cjs'),
      `const fs = require('node:fs');
    const { renameSync } = fs;
    fs.renameSync = (from, to) => {
      const open = fs.readdirSync('/proc/self/fd').map((fd) => '/proc/self/fd/' + fd).filter(fs.existsSync);
      console.log('open at the rename:', open.map((link) => fs.readlinkSync(link)).filter((file) => /\\.db/.test(file)));
      renameSync(from, to);
    };`,
    );
    for (const args of [
      ['backup', 'renamed.db', '--data', 'renamed'],
      ['restore', 'renamed.db', '--data', 'renamed-again'],
    ]) {
      const { exit, output } = cli.run(args, [process.execPath, '--require', './watch.cjs']);
      expect([await exit, output.stdout]).toEqual([0, expect.stringContaining('open at the rename: []')]);
    }
  },
);
