import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import Libsql from 'libsql';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { installCommandLine, type CommandLine } from '../support/commandLine';
import { DEMO_PASSWORD, rawClient, startTestServer } from '../support/server';
import { now } from './helpers';

let cli: CommandLine;
let root: string;
beforeAll(async () => {
  cli = await installCommandLine();
  root = cli.root;
});
afterAll(() => cli.remove());

const DEMO = ['demo', '--port', '0', '--cars', '1', '--captcha', 'none'];
const start = (...args: string[]) => cli.start(...DEMO, ...args);
const refusal = (...args: string[]) => cli.refusal(...DEMO, ...args);

async function signIn(apiUrl: string): Promise<string> {
  return (
    await rawClient(apiUrl).post('/auth/login', { login: 'operator@sky.test', password: DEMO_PASSWORD })
  ).body.access;
}

test('serves the console with the right caching and policy, prints codes, and stops on a signal', async () => {
  const { url, apiUrl, child, exit, output } = await start('--data', 'pages');
  expect(await readFile(join(root, 'server/cli.js'), 'utf8')).toMatch(/^#!\/usr\/bin\/env node\n/);
  expect((await fetch(`${url}/healthz`)).status).toBe(200);

  for (const path of ['/', '/cars/some-uuid/map?from=1', '/firmwares/file.bin']) {
    const page = await fetch(url + path, { headers: { accept: 'text/html' } });
    expect([page.status, page.headers.get('cache-control'), await page.text()]).toEqual([
      200,
      'no-cache',
      '<title>page</title>',
    ]);
    expect(page.headers.get('content-security-policy')).toMatch(
      /^default-src 'self'; img-src 'self' data: blob:.*frame-ancestors 'none'$/,
    );
  }
  const asset = await fetch(`${url}/assets/app-abc123.js`, { headers: { 'accept-encoding': 'gzip' } });
  expect(Object.fromEntries(asset.headers)).toMatchObject({
    'cache-control': 'public, max-age=31536000, immutable',
    'content-encoding': 'gzip',
    'x-content-type-options': 'nosniff',
  });
  for (const path of [
    '/assets/gone-abc123.js',
    '/api/v2/nothing',
    '/osmand',
    '/?id=1:k&lat=55&lon=37',
    '/track?lat=55&deviceid=1',
  ]) {
    expect((await fetch(url + path, { headers: { accept: 'text/html' } })).status).toBe(404);
  }
  expect(await (await fetch(`${url}/config.json`)).json()).toHaveProperty('demoAccounts');

  await rawClient(apiUrl).post('/auth/send_code', { login: 'admin@sky.test' });
  await expect.poll(() => output.stdout).toMatch(/Message to admin@sky.test: \d{6}/);
  child.kill('SIGTERM');
  expect([await exit, output.stderr]).toEqual([0, '']);
});

test('a recorded drive comes back with every point, and a kill loses neither it nor an acknowledged write', async () => {
  const fixes = Array.from({ length: 40 }, (_, index) => {
    const time = new Date(Date.UTC(2024, 0, 1, 12, 0, index * 5)).toISOString();
    return `<trkpt lat="${51 + Math.min(index, 30) / 2000}" lon="7"><time>${time}</time></trkpt>`;
  });
  await writeFile(
    join(root, 'commute.gpx'),
    `<gpx version="1.1"><trk><trkseg>${fixes.join('')}</trkseg></trk></gpx>`,
  );
  const first = await start('--data', 'killed', '--drive', 'commute.gpx');
  const token = await signIn(first.apiUrl);
  const [{ uuid }] = (await rawClient(first.apiUrl, token).get('/cars?search=commute')).body.array;
  await rawClient(first.apiUrl, token).post('/cars/favorites', { uuidCar: uuid });
  first.child.kill('SIGKILL');
  await first.exit;

  const user = rawClient((await start('--data', 'killed')).apiUrl, token);
  expect((await user.get('/cars/favorites')).body.uuidCarArray).toEqual([uuid]);
  const track = await user.get(
    `/cars/points/track?uuid_car=${uuid}&start=1&stop=${now() + 1}&key_array=latitude`,
  );
  expect(track.body.array).toHaveLength(40);
  const latest = await user.get(`/cars/points/latest?uuid_car_array=${uuid}&key_array=latitude`);
  expect(latest.body.array[0].state[0].value).toEqual({ d: 51.015 });
});

test.each([
  ['--cars', 'many', /--cars.*whole number/],
  ['--port', '70000', /--port.*0 to 65535/],
  ['--captcha', 'other', /--captcha.*builtin, none/],
  ['--smtp', 'mail.example', /--smtp.*smtp:\/\//],
  ['--host', '', /--host.*empty/],
  ['--drive', 'missing.gpx', /missing\.gpx/],
  ['--data', 'package.json/data', /Cannot write to the data folder/],
])('%s %s is refused in one line', async (option, value, message) => {
  expect(await refusal(option, value)).toMatch(message);
  expect(existsSync(join(root, '.sky-web'))).toBe(false);
});

test("another server's port or data folder is refused", async () => {
  const other = await startTestServer({ cars: 1 });
  onTestFinished(() => other.stop());
  expect(await refusal('--port', String(other.port), '--data', 'unused')).toContain(
    `Port ${other.port} is already in use`,
  );
  expect(existsSync(join(root, 'unused'))).toBe(false);
  expect(await refusal('--data', other.data)).toContain('Another Sky web server');
});

test.each([
  ['newer', "insert into migrations values ('future')", /from a newer version/],
  [
    'real',
    "insert into migrations values ('people'); insert into settings values ('kind', 'real')",
    /holds real data/,
  ],
])('a %s database is refused and left as it was', async (name, rows, message) => {
  await mkdir(join(root, name));
  const file = join(root, name, 'sky-web.db');
  const database = new Libsql(file);
  database.exec(`create table migrations (name); create table settings (name, value); ${rows}`);
  database.close();
  const before = await readFile(file);
  expect(await refusal('--data', name)).toMatch(message);
  expect(await readFile(file)).toEqual(before);
});
