/** Several real servers, in this process, on one real PostgreSQL. */
import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { DAY_S } from '#domain/constants';
import type { StandaloneOptions } from '#server/app/standalone';
import { mailDueReports } from '#server/features/reports/mailings';
import { fileDue } from '#server/telemetry/history/filing';
import { purgeHistory } from '#server/telemetry/history/retention';
import { addEgtsCar, addLockProfile, openTerminal } from '../server/egts/terminal';
import { AUTH, FIRMWARE, moduleData, position, TELEDATA } from '../server/egts/wire';
import { newCarFields } from '../server/fixtures';
import { codeIn, now, openEvents, uploadFile, valuesOf } from '../server/helpers';
import { startMailbox } from '../server/mailbox';
import { link, newUser, ok, unlink, USER_CARS } from '../server/people';
import { addChannel, addRule, sosAt, startReceiver } from '../server/rules/world';
import { readerOf } from '../server/standalone/tracker';
import { createDatabase, type Postgres, query, startPostgres } from '../support/postgres';
import { DEMO_PASSWORD, portOf, rawClient, solveCaptcha } from '../support/server';
import {
  ADMIN_PASSWORD,
  FIRST_ADMIN,
  signInAt,
  signInFirst,
  type Standalone,
  startTestStandalone,
} from '../support/standalone';

let postgres: Postgres;
beforeAll(async () => void (postgres = await startPostgres()));
afterAll(() => postgres.stop());

const MAILING = {
  name: 'Daily',
  every: 'DAY',
  format: 'XLSX',
  kind: 'SUMMARY',
  groupBy: 'car',
  timeZone: 'UTC',
  language: 'en',
};

const egtsPortOf = (server: Standalone) => server.services.devices.setup.portArray[0]!.port;
const healthOf = (server: Standalone) =>
  fetch(`${server.url}/healthz`, { headers: { connection: 'close' } }).then(
    ({ status }) => status,
    () => 0,
  );

async function start(database: string, options: Partial<StandaloneOptions> = {}) {
  const server = await startTestStandalone({
    database,
    secretKey: postgres.secretKey,
    egtsPort: 0,
    allowWebhooksTo: ['127.0.0.1'],
    ...options,
  });
  onTestFinished(() => server.stop());
  return server;
}

/** `a` is the leader. One session serves on both. */
async function startPair(options: Partial<StandaloneOptions> = {}) {
  const database = await createDatabase(postgres.url);
  const a = await start(database, options);
  const onA = await signInFirst(a.apiUrl, a.oneTimePassword);
  const b = await start(database, options);
  return { database, a, b, onA, onB: rawClient(b.apiUrl, onA.access) };
}

test('servers that start together migrate once, make one administrator and choose one leader', async () => {
  const database = await createDatabase(postgres.url);
  const servers = await Promise.all([start(database), start(database), start(database)]);
  const [password, ...more] = servers.flatMap(({ oneTimePassword }) => oneTimePassword ?? []);
  expect([more, await query(database, "select name from migrations where name = 'first'")]).toEqual([
    [],
    [{ name: 'first' }],
  ]);
  const { access } = await signInFirst(servers[0].apiUrl, password!);
  for (const { apiUrl } of servers)
    expect((await rawClient(apiUrl, access).get('/users')).body.array).toHaveLength(1);

  const leaders = () => servers.filter(({ services }) => services.database.isLeader);
  const [first] = leaders();
  expect(leaders()).toHaveLength(1);
  await first!.halt();
  await expect.poll(() => leaders().length).toBe(1);
});

test('a device on one server is seen live on the other, and takes its command, parameter and firmware from there', async () => {
  const { a, b, onA, onB } = await startPair();
  const uuidProfile = await addLockProfile(onA);
  for (const [holder, other, asker] of [
    [a, b, onB],
    [b, a, onA],
  ] as const) {
    const car = await addEgtsCar(asker, {
      uuidProfile,
      deviceVersion: 'SDM_3_0',
    });
    const events = await openEvents(other, onA.access);
    await events.exchange({ addSubArray: [{ carArray: [car.uuid], keyArray: [] }] });
    await holder.services.database.catchUp();
    const unit = await openTerminal(egtsPortOf(holder));
    unit.onCommand = (asked) => unit.reply(asked, 0, asked.code === 515 ? Buffer.from('apn') : undefined);
    unit.onPacket = ({ id, subs }) =>
      subs
        .filter(({ service, type }) => service === FIRMWARE && type === 34)
        .forEach(({ record }) => {
          unit.confirm({ packet: id, record, service: FIRMWARE });
          void unit.say(AUTH, [moduleData(1, 0x0202, '')]);
        });
    await unit.signIn(car.imei, undefined, moduleData(1, 0x0201, ''));
    await unit.say(TELEDATA, [position(now())]);
    await expect
      .poll(() => events.points().some((point) => 'latitude' in valuesOf(point.point ?? point)))
      .toBe(true);
    expect((await ok(asker.get(`/devices/status?uuid_car=${car.uuid}`))).connectedSince).toBeGreaterThan(0);

    expect(
      (await ok(asker.post('/devices/command/execute', { uuidCar: car.uuid, cmd: 'UNLOCK' }))).status,
    ).toBe('RESULT_OK');
    expect(
      (await ok(asker.post('/devices/command/send', { uuidCar: car.uuid, cmd: 'EGTS_FLEET_GET_STATE' })))
        .status,
    ).toBe('RESULT_OK');
    expect((await ok(asker.get(`/devices/params/${car.uuid}/515`))).array[0].data).toBe(btoa('apn'));
    await ok(asker.post('/devices/params', { uuidCar: car.uuid, number: 7, data: 'AQ==' }));
    await expect.poll(async () => (await ok(asker.get(`/devices/params/${car.uuid}/7`))).isSent).toBe(true);
    expect(unit.commands()).toHaveLength(5);

    const fields = {
      fileName: car.imei,
      deviceVersion: 'SDM_3_0',
      module: '1',
      version: '2.2',
      uploadMethod: 'SELECTED_CARS',
      uuidCarArray: car.uuid,
    };
    await uploadFile(`${other.apiUrl}/devices/multi_car_firmware`, onA.access, fields, Buffer.from('image'));
    await expect
      .poll(async () => ok(asker.get(`/rollouts/${car.imei}`)))
      .toMatchObject({ state: 'DONE', stageArray: [{ installed: 1 }] });
    const steps = (await ok(asker.get(`/rollouts/${car.imei}`))).historyArray;
    expect([
      steps.length,
      unit.heard.filter(({ subs }) => subs.some(({ type }) => type === 34)).length,
    ]).toEqual([2, 1]);
  }
});

test('a device that moves leaves no connection behind, stays online, and goes offline with its server', async () => {
  const { a, b, onA, onB } = await startPair();
  const car = await addEgtsCar(onB);
  await onA.get('/features');
  const first = await openTerminal(egtsPortOf(a));
  await first.signIn(car.imei);
  await expect.poll(async () => (await car.state()).online).toBe(1);
  const second = await openTerminal(egtsPortOf(b));
  second.onCommand = (asked) => second.reply(asked, 0);
  await second.signIn(car.imei);
  await first.closed;
  const ask = async () =>
    onA.post('/devices/command/send', { uuidCar: car.uuid, cmd: 'EGTS_FLEET_GET_STATE' });
  expect((await ask()).body.status).toBe('RESULT_OK');
  await b.halt();
  await expect.poll(async () => (await readerOf(onA, car.uuid).state()).online).toBe(0);
  expect((await ask()).code).toBe('ECarNotOnLine');
  expect([first.commands().length, second.commands().length]).toEqual([0, 1]);
});

test('a withdrawn right and an ended session hold on the other server at the very next call', async () => {
  const { a, b, onA } = await startPair();
  const fields = newUser();
  const { uuid } = await ok(onA.post('/users', fields));
  const car = (await ok(onA.post('/cars', newCarFields()))).uuid;
  await ok(onA.post(USER_CARS, link(uuid, car, 'READ')));
  const user = await signInAt(b.apiUrl, DEMO_PASSWORD, fields.email);
  const events = await openEvents(b, user.access);
  expect((await user.get(`/cars/${car}`)).status).toBe(200);
  await unlink(onA, USER_CARS, uuid, car);
  expect((await user.get(`/cars/${car}`)).code).toBe('ECarPermissionDenied');
  await ok(rawClient(a.apiUrl, user.access).post('/auth/logout'));
  expect((await user.get(`/users/${uuid}`)).status).toBe(401);
  await events.closed;
});

test('codes, captchas, rate limits and repeated calls are shared', async () => {
  const mailbox = await startMailbox();
  onTestFinished(mailbox.stop);
  const { a, b, onA } = await startPair({ smtp: mailbox.url });
  const [atA, atB] = [rawClient(a.apiUrl), rawClient(b.apiUrl)];

  await ok(atA.post('/auth/send_code', { login: FIRST_ADMIN, language: 'en' }));
  await expect.poll(() => mailbox.mails.length).toBe(1);
  const byCode = { login: FIRST_ADMIN, code: codeIn(mailbox.mails[0]!.source.split('\r\n\r\n')[1]!) };
  expect([
    (await atB.post('/auth/login', byCode)).status,
    (await atA.post('/auth/login', byCode)).code,
  ]).toEqual([200, 'ECodeExpired']);

  const captcha = solveCaptcha(await a.services.captcha.issue());
  await b.services.captcha.spend(captcha);
  await expect(a.services.captcha.spend(captcha)).rejects.toMatchObject({ code: 'ECaptchaExpired' });

  const headers = {
    authorization: `Bearer ${onA.access}`,
    'content-type': 'application/json',
    'idempotency-key': 'one',
  };
  const body = JSON.stringify(newCarFields());
  const create = async ({ apiUrl }: Standalone) =>
    (await fetch(`${apiUrl}/cars`, { method: 'POST', headers, body })).json();
  expect(await create(a)).toEqual(await create(b));

  const guesses = await Promise.all(
    Array.from({ length: 16 }, (_, at) =>
      [atA, atB][at % 2]!.post('/auth/login', { login: FIRST_ADMIN, password: 'wrong' }),
    ),
  );
  expect(guesses.filter(({ status }) => status === 401)).toHaveLength(10);
  expect((await atB.post('/auth/login', { login: FIRST_ADMIN, password: ADMIN_PASSWORD })).status).toBe(429);
});

test('a rule fires once and a report is mailed once, whichever servers hear and try', async () => {
  const [mailbox, receiver] = [await startMailbox(), await startReceiver()];
  onTestFinished(mailbox.stop);
  const { a, b, onB } = await startPair({ smtp: mailbox.url });
  const car = newCarFields();
  await ok(onB.post('/cars', car));
  const hook = await addChannel(onB, { kind: 'WEBHOOK', url: receiver.url });
  await addRule(onB, { kind: 'ALARM', uuidChannelArray: [hook.uuid] });
  await ok(onB.post('/reports/mailings', MAILING));
  await a.services.database.catchUp();
  const report = (server: Standalone, time: number) =>
    server.services.hub.report([{ imei: car.imei, ...sosAt(time) }]);
  const time = now() - 2000;
  await Promise.all([report(a, time), report(b, time)]);
  await report(b, time + 1900);
  await expect
    .poll(() => receiver.requests.map(({ body }) => JSON.parse(body).data.date).toSorted((x, y) => x - y))
    .toEqual([time, time + 1900]);

  await Promise.all([a, b].map(({ services }) => mailDueReports(services, undefined, now() + DAY_S)));
  expect(mailbox.mails).toHaveLength(1);
});

test('with the database gone, servers refuse work, fail their health check, and come back by themselves', async () => {
  const { a, b, onA, onB } = await startPair();
  const car = await addEgtsCar(onA);
  const unit = await openTerminal(egtsPortOf(a));
  await unit.signIn(car.imei);
  await unit.say(TELEDATA, [position(now() - 10)]);
  const events = await openEvents(b, onA.access);
  await postgres.crash();
  await Promise.all([unit.closed, events.closed]);
  expect([await healthOf(a), await healthOf(b), (await onB.get('/cars')).code]).toEqual([
    503,
    503,
    'EDatabaseLost',
  ]);
  await postgres.start();
  await expect.poll(async () => [await healthOf(a), await healthOf(b)]).toEqual([200, 200]);
  expect(await readerOf(onB, car.uuid).track()).toHaveLength(1);
  await expect.poll(async () => (await readerOf(onB, car.uuid).state()).online).toBe(0);
  await ok(onB.post('/cars', newCarFields()));
  expect((await ok(onA.get('/cars'))).array).toHaveLength(2);
});

test('a server that was cut off until its missed changes were deleted loads its data anew', async () => {
  const database = await createDatabase(postgres.url);
  const a = await start(database);
  const admin = await signInFirst(a.apiUrl, a.oneTimePassword);
  const sockets: Socket[] = [];
  let isCut = false;
  const wire = createServer((socket) => {
    if (isCut) return void socket.destroy();
    const onward = connect(Number(new URL(database).port), '127.0.0.1');
    sockets.push(...[socket, onward].map((end) => end.on('error', () => undefined)));
    socket.pipe(onward).pipe(socket);
  });
  await once(wire.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void wire.close());
  const b = await start(Object.assign(new URL(database), { port: portOf(wire) }).href);

  isCut = true;
  for (const socket of sockets) socket.destroy();
  await expect.poll(() => healthOf(b)).toBe(503);
  for (let added = 0; added < 3; added++) await ok(admin.post('/cars', newCarFields()));
  await query(
    database,
    `update servers set "seenAt" = now() - interval '1 hour' where name like '%:${new URL(b.url).port}'`,
  );
  await expect
    .poll(() => query(database, 'select 1 from servers where "lastRecord" = (select max(id) from changes)'))
    .toHaveLength(1);
  await a.services.database.forgetChanges(() => undefined, 1);
  const before = b.services;
  isCut = false;
  await expect.poll(async () => b.services !== before && healthOf(b)).toBe(200);
  expect((await ok(rawClient(b.apiUrl, admin.access).get('/cars'))).array).toHaveLength(3);
});

test('history is partitioned by the week, and retention hides what has expired and drops whole partitions', async () => {
  const { database, a, onA } = await startPair();
  const fields = newCarFields();
  const { uuid } = await ok(onA.post('/cars', fields));
  const week = Math.floor(now() / (7 * DAY_S));
  const times = [week - 3, week - 2, week - 2 + 0.5, week - 1].map((weeks) => weeks * 7 * DAY_S + 100);
  for (const time of times) {
    await a.services.hub.report([{ imei: fields.imei, time, values: { latitude: 55.7, longitude: 37.6 } }]);
    await fileDue(a.services.telemetry, Infinity);
  }
  const partitions = async () =>
    (
      await query(
        database,
        "select inhrelid::regclass::text as name from pg_inherits where inhparent = 'blocks'::regclass order by 1",
      )
    ).map(({ name }) => name);
  expect(await partitions()).toEqual([3, 2, 1].map((ago) => `blocks_${week - ago}`));
  await purgeHistory(a.services.telemetry, times[1]! + DAY_S);
  expect(await partitions()).toEqual([2, 1].map((ago) => `blocks_${week - ago}`));
  expect(await readerOf(onA, uuid).track()).toEqual(times.slice(2));
});

test("search, order and Cyrillic case agree with SQLite's, whatever the database's locale", async () => {
  await query(
    postgres.url,
    "create database russian template template0 locale_provider icu icu_locale 'ru-RU'",
  );
  const onSqlite = await startTestStandalone();
  onTestFinished(() => onSqlite.stop());
  const names = ['ёлка', 'Ель', 'ЁЖИК', 'Zebra', 'apple', 'елена 100%', 'a_b'];
  const answers = [];
  for (const server of [onSqlite, await start(new URL('russian', postgres.url).href)]) {
    const admin = await signInFirst(server.apiUrl, server.oneTimePassword);
    for (const name of names) {
      await ok(admin.post('/cars', { ...newCarFields(), name }));
      await ok(admin.post('/drivers', { name }));
      await ok(admin.post('/devices/relays', { name }));
    }
    const listed = async (path: string) => (await ok(admin.get(path))).array.map(({ name }) => name);
    const searches = await Promise.all(
      ['ЕЛ', 'ёж', '100%', 'A_B'].map((text) => listed(`/cars?search=${encodeURIComponent(text)}`)),
    );
    const relays = await server.services.database.read
      .selectFrom('relayKeys')
      .select('name')
      .orderBy('name')
      .execute();
    answers.push({ searches, drivers: await listed('/drivers'), relays });
  }
  expect(answers[1]).toEqual(answers[0]);
  expect(answers[0]!.searches.slice(0, 2)).toEqual([['ёлка', 'Ель', 'елена 100%'], ['ЁЖИК']]);
});

test('both databases have the same tables and columns', async () => {
  const onSqlite = await startTestStandalone();
  onTestFinished(() => onSqlite.stop());
  const database = await createDatabase(postgres.url);
  await start(database);
  const inPostgres = await query(
    database,
    `select table_name || '.' || column_name as name from information_schema.columns
    where table_schema = 'public' and table_name not in ('servers', 'deviceHolders', 'deviceRequests', 'scratch')`,
  );
  const inSqlite = await onSqlite.services.database.read.introspection.getTables();
  expect(inPostgres.map(({ name }): string => name).toSorted()).toEqual(
    inSqlite.flatMap(({ name, columns }) => columns.map((column) => `${name}.${column.name}`)).toSorted(),
  );
});
