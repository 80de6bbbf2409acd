import { expect, test } from 'vitest';
import { DAY_S, HOUR_S, MINUTE_S } from '#domain/constants';
import { fileDue } from '#server/telemetry/history/filing';
import { Drive } from '../../support/drives';
import { circleArea } from '../fixtures';
import { now, openEvents } from '../helpers';
import { codeOf, editUser, GROUP_CARS, link, MEMBERS, ok, unlink } from '../people';
import {
  addChannel,
  addRule,
  deliveriesOf,
  EVERYTHING,
  logOf,
  NOON,
  setTime,
  sosAt,
  SPEEDING,
  startReceiver,
  startWorld,
} from './world';

const ALARM = { kind: 'ALARM' } as const;
const datesOf = (events: { date: number }[]) => events.map(({ date }) => date - NOON);

test('an episode is logged while it lasts, and the clock ends one whose car falls silent', async () => {
  const { boss, car, tick } = await startWorld();
  await addRule(boss, SPEEDING);
  await car.live(new Drive(NOON).go(1, 60).go(2, 120).points);
  expect(await logOf(boss)).toMatchObject([{ rule: { isOpen: true, peak: 120 } }]);
  await tick(now() + 15 * MINUTE_S);
  expect(await logOf(boss)).toMatchObject([{ rule: { isOpen: false, peak: 120 } }]);
});

test.for(['unfiled', 'filed'])(
  'what is found among %s points is logged at its own time, as late',
  async (how) => {
    const { server, boss, car } = await startWorld();
    const receiver = await startReceiver();
    const hook = await addChannel(boss, { kind: 'WEBHOOK', url: receiver.url });
    await addRule(boss, { ...SPEEDING, uuidChannelArray: [hook.uuid] });
    const { points } = new Drive(NOON).go(1, 60).go(2, 120).go(2, 60).stand(HOUR_S, { everyS: 600 });
    await car.live(points.slice(-2));
    if (how === 'filed') await fileDue(server.services.telemetry, Infinity);
    await car.upload(points);
    expect(await logOf(boss)).toMatchObject([{ date: NOON + 70, rule: { isLate: true, isOpen: false } }]);
    await expect
      .poll(() => receiver.requests.map(({ body }) => JSON.parse(body).data))
      .toMatchObject([{ date: NOON + 70, isLate: true }]);
  },
);

test('going through points again keeps close events apart, and as they were', async () => {
  const { boss, car } = await startWorld();
  const uuidArea = (await ok(boss.post('/areas', { ...circleArea, radius: 150 }))).uuid;
  await addRule(boss, { kind: 'AREA_ENTER', uuidArea });
  const { points } = new Drive(NOON, { everyS: 5 }).vanish(0, -1).go(1.5, 54).turn(180).go(1.5, 54);
  await car.live(points.filter((_, at) => at !== 2));
  const log = await logOf(boss);
  expect(log).toHaveLength(2);
  await car.upload(points);
  expect(await logOf(boss)).toEqual(log);
});

test('close events that are all found late are still two', async () => {
  const { boss, car } = await startWorld();
  const uuidArea = (await ok(boss.post('/areas', { ...circleArea, radius: 150 }))).uuid;
  await addRule(boss, { kind: 'AREA_ENTER', uuidArea });
  const { points } = new Drive(NOON, { everyS: 5 }).vanish(0, -1).go(1.5, 54).turn(180).go(1.5, 54);
  await car.live(points.slice(-1));
  await car.upload(points);
  expect(await logOf(boss)).toHaveLength(2);
});

test.for(['first', 'second'])(
  'a late event is told though the %s of two close ones is known already',
  async (known) => {
    const { boss, car } = await startWorld();
    await addRule(boss, { kind: 'STATE', stateKey: 'battery_voltage', comparison: 'BELOW', threshold: 12 });
    const dipAt = (time: number) =>
      [11.9, 12.6].map((volts, step) => ({ time: time + 3 * step, values: { battery_voltage: volts } }));
    const [first, second] = [dipAt(NOON), dipAt(NOON + 15)];
    await car.live([
      ...(known === 'first' ? first : second),
      { time: NOON + 60, values: { battery_voltage: 12.6 } },
    ]);
    await car.upload(known === 'first' ? second : first);
    expect((await logOf(boss)).map(({ date }) => date)).toEqual([NOON, NOON + 15]);
  },
);

test('an event begins at its first point, though a filed mark of being offline lies within the backlog', async () => {
  const { server, boss, car } = await startWorld();
  await addRule(boss, { kind: 'STATE', stateKey: 'battery_voltage', comparison: 'BELOW', threshold: 12 });
  const at = (step: number, volts: number) => ({ time: NOON + step, values: { battery_voltage: volts } });
  await car.live([at(0, 12.6), { time: NOON + 10, values: { online: 0 } }]);
  await fileDue(server.services.telemetry, Infinity);
  setTime(NOON + 30);
  await car.upload([at(5, 11.9), at(15, 11.9), at(20, 12.6)]);
  expect((await logOf(boss)).map(({ date }) => date)).toEqual([NOON + 5]);
});

test('a cooldown mutes messages but not the log, for each car by itself, as the preview says', async () => {
  const { boss, car, addCar } = await startWorld();
  const other = await addCar();
  const hook = await addChannel(boss, { kind: 'WEBHOOK', url: (await startReceiver()).url });
  const rule = { ...ALARM, cooldownMinutes: 30, uuidChannelArray: [hook.uuid] };
  await addRule(boss, rule);
  await car.live([sosAt(NOON), sosAt(NOON + 20 * MINUTE_S)]);
  await other.live([sosAt(NOON + 21 * MINUTE_S)]);
  await car.live([sosAt(NOON + 40 * MINUTE_S)]);
  expect((await logOf(boss, 'type_array=rule')).map((event) => event.rule?.isMuted)).toEqual([
    false,
    true,
    false,
    false,
  ]);
  expect(await deliveriesOf(boss, hook.uuid)).toHaveLength(3);
  expect(await ok(boss.post('/rules/preview', rule))).toMatchObject({ eventCount: 4, messageCount: 3 });
});

test("a schedule follows its zone's clocks, past midnight and into summer time", async () => {
  const { boss, car } = await startWorld({ accessTokenSeconds: 30 * DAY_S });
  await addRule(boss, { ...ALARM, timeZone: 'America/New_York', dayArray: [6], from: '22:00', to: '06:00' });
  const at = (text: string) => Date.parse(`2027-03-${text}`) / 1000;
  const within = ['06T22:00-05:00', '07T05:59-05:00', '14T05:30-04:00'].map(at);
  const outside = ['06T05:00-05:00', '06T21:40-05:00', '07T22:30-05:00', '14T06:30-04:00'].map(at);
  await car.live([...within, ...outside].toSorted((a, b) => a - b).map(sosAt));
  expect((await logOf(boss, 'type_array=rule')).map(({ date }) => date)).toEqual(within);
});

test('a rule follows the members of its group, and a rule that is off raises nothing', async () => {
  const { admin, boss, group, car } = await startWorld();
  const vans: string = (await ok(boss.post('/cgroups', { name: 'Фургоны', ugroup: group }))).uuid;
  const rule = { name: 'SOS', ...ALARM, uuidCgroupArray: [vans] };
  const uuid = await addRule(boss, rule);
  const sos = (hours: number) => car.live([sosAt(NOON + hours * HOUR_S)]);
  await sos(0);
  await ok(admin.post(MEMBERS, link(vans, car.uuid, EVERYTHING)));
  await sos(1);
  await ok(boss.put('/rules', { ...rule, uuid, isOff: true }));
  await sos(2);
  await ok(boss.put('/rules', { ...rule, uuid }));
  await sos(3);
  await ok(unlink(admin, MEMBERS, vans, car.uuid));
  await sos(4);
  await ok(boss.delete(`/rules/${uuid}`));
  expect(datesOf(await logOf(boss, 'type_array=rule'))).toEqual([HOUR_S, 3 * HOUR_S]);
});

test("a rule fires by its owner's rights at that moment", async () => {
  const { admin, boss, group, car, addCar } = await startWorld();
  const strange = await addCar('Чужой', '');
  await addRule(boss, ALARM);
  const sos = (hours: number) => car.live([sosAt(NOON + hours * HOUR_S)]);
  await strange.live([sosAt(NOON)]);
  await sos(1);
  await ok(admin.put(GROUP_CARS, link(group, car.uuid, 'READ point')));
  await sos(2);
  await ok(admin.put(GROUP_CARS, link(group, car.uuid, EVERYTHING)));
  await sos(3);
  await ok(editUser(admin, boss.uuid, { locked: true }));
  await sos(4);
  expect(datesOf(await logOf(admin, 'type_array=rule'))).toEqual([HOUR_S, 3 * HOUR_S]);
});

test('a rule is checked, and is changed by its owner alone', async () => {
  const { boss, addUser, addGroup, addCar } = await startWorld();
  const colleague = await addUser([]);
  const stranger = await addUser(['GROUP_ADMIN', 'GEODATA'], await addGroup());
  const foreignArea = (await ok(stranger.post('/areas', circleArea))).uuid;
  const foreignHook = await addChannel(stranger, { kind: 'WEBHOOK', url: (await startReceiver()).url });
  const refusals: [object, string][] = [
    [{ threshold: 0 }, 'EInvalidArgument'],
    [{ from: '25:00', timeZone: 'UTC' }, 'EInvalidArgument'],
    [{ from: '08:00', timeZone: 'Mars/Olympus' }, 'EInvalidArgument'],
    [{ kind: 'STATE', stateKey: 'nothing', comparison: 'ABOVE' }, 'EInvalidArgument'],
    [{ uuidCarArray: [(await addCar('Чужой', '')).uuid] }, 'ECarPermissionDenied'],
    [{ uuidArea: foreignArea }, 'EAreaNotFound'],
    [{ uuidChannelArray: [foreignHook.uuid] }, 'EChannelNotFound'],
  ];
  for (const [fields, code] of refusals)
    expect(await codeOf(boss.post('/rules', { name: 'А', ...SPEEDING, ...fields }))).toBe(code);

  const uuid = await addRule(boss, SPEEDING);
  const rule = await ok(colleague.get(`/rules/${uuid}`));
  expect(await codeOf(colleague.put('/rules', rule))).toBe('ERuleNotOwn');
  expect(await codeOf(colleague.delete(`/rules/${uuid}`))).toBe('ERuleNotOwn');
  expect(await codeOf(stranger.get(`/rules/${uuid}`))).toBe('ERuleNotFound');
  expect((await ok(stranger.get('/rules'))).array).toEqual([]);
});

test('the log is filtered and paged, and holds what its reader may see', async () => {
  const { admin, boss, group, car, addCar, addUser, addGroup } = await startWorld();
  const other = await addCar();
  const vans: string = (await ok(boss.post('/cgroups', { name: 'Фургоны', ugroup: group }))).uuid;
  await ok(admin.post(MEMBERS, link(vans, other.uuid, EVERYTHING)));
  await addRule(boss, { ...ALARM, uuidCarArray: [car.uuid] });
  const second = await addRule(boss, { ...ALARM, uuidCarArray: [other.uuid] });
  await car.live([sosAt(NOON)]);
  await other.live([sosAt(NOON + 5)]);
  const found = async (query: string) => datesOf(await logOf(boss, `type_array=rule&${query}`));

  expect(await found('')).toEqual([0, 5]);
  expect(await found(`uuid_car_array=${car.uuid}`)).toEqual([0]);
  expect(await found(`uuid_cgroup=${vans}`)).toEqual([5]);
  expect(await found(`uuid_rule=${second}`)).toEqual([5]);
  expect(await found('c.limit=1')).toEqual([5]);
  expect(await logOf(boss, 'type_array=nothing')).toEqual([]);
  expect(JSON.stringify(await logOf(boss))).toContain('latitude');
  expect(JSON.stringify(await logOf(await addUser([])))).not.toContain('latitude');
  const ofCar = await ok(boss.get(`/cars/events?uuid_car_array=${car.uuid}&start=${NOON}&stop=${NOON + 9}`));
  expect(JSON.stringify(ofCar)).not.toMatch(/"rule"/i);

  const neighbours = await addGroup();
  await ok(admin.post(GROUP_CARS, link(neighbours, car.uuid, EVERYTHING)));
  expect(await logOf(await addUser(['GEODATA'], neighbours), 'type_array=rule')).toEqual([]);
});

test('colleagues share the first acknowledgement, and hear of changes over the socket', async () => {
  const { server, boss, car, addUser, addGroup } = await startWorld();
  const [colleague, stranger] = [await addUser([]), await addUser([], await addGroup())];
  async function watch(token: string) {
    const events = await openEvents(server, token);
    const notices: string[] = [];
    events.socket.on(
      'message',
      (data: Buffer) => data.includes('logChanged') && notices.push(data.toString()),
    );
    await events.exchange({ watchLog: {} });
    return { ...events, notices };
  }
  const [near, far] = [await watch(boss.access), await watch(stranger.access)];
  await addRule(boss, ALARM);
  await car.live([sosAt(NOON)]);
  await expect.poll(() => near.notices).toHaveLength(1);

  const uuidArray = (await logOf(boss, 'type_array=rule')).map(({ uuid }) => uuid);
  const acknowledge = (client: typeof boss, comment: string) =>
    codeOf(client.post('/events/acknowledgements', { uuidArray, comment }));
  expect(await acknowledge(stranger, 'Не моё')).toBe('EEventNotFound');
  expect(await acknowledge(colleague, 'Позвонил водителю')).toBe('ok');
  setTime(NOON + 9);
  expect(await acknowledge(boss, 'Я тоже')).toBe('ok');
  expect(await logOf(boss, 'type_array=rule')).toMatchObject([
    { acknowledged: { userName: 'Иванов', comment: 'Позвонил водителю' } },
  ]);
  expect(await logOf(boss, 'type_array=rule&is_unacknowledged=true')).toEqual([]);
  await expect.poll(() => near.notices).toHaveLength(2);
  await far.exchange();
  expect(far.notices).toEqual([]);
});

test('a lock is closed by any of its codes for that', async () => {
  const { boss, car } = await startWorld();
  await addRule(boss, { kind: 'STATE', stateKey: 'central_lock', comparison: 'NOT_EQUAL', threshold: 4 });
  await car.live([2, 3, 1, 2].map((code, step) => ({ time: NOON + step, values: { central_lock: code } })));
  expect((await logOf(boss)).map(({ date }) => date)).toEqual([NOON + 2]);
});

test.for(['abc', '1.5', '1e30'])('acknowledging the event "%s" finds none', async (uuid) => {
  const { boss } = await startWorld();
  expect((await boss.post('/events/acknowledgements', { uuidArray: [uuid] })).code).toBe('EEventNotFound');
});
