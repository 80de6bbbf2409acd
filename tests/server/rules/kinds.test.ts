import { expect, test } from 'vitest';
import { DAY_S, HOUR_S, MINUTE_S } from '#domain/constants';
import type { RuleData } from '#domain/rules/rule';
import { atMast, Drive } from '../../support/drives';
import { circleArea, north } from '../fixtures';
import { now } from '../helpers';
import { ok } from '../people';
import { addRule, logOf, NOON, setTime, sosAt, SPEEDING, startWorld } from './world';

const ON = { extra: { engine_running: 1 } };
const OFF = { extra: { engine_running: 0 } };
const MOSCOW = { timeZone: 'Europe/Moscow' };
const fuel = (level: number) => ({ extra: { engine_running: 0, fuel_percent: level } });
const volts = (value: number) => ({ extra: { battery_voltage: value } });
/** From 2 km south of the area, heading for its centre. */
const fromSouth = (drive: Drive) => drive.vanish(0, -2);

interface Story {
  rule: Partial<RuleData>;
  hasArea?: boolean;
  fires: (drive: Drive) => Drive;
  /** Seconds from the story's start, each right to a fix or two. */
  start: number;
  stop: number;
  peak?: number;
  quiet: (drive: Drive) => Drive;
}

const STORIES: Record<string, Story> = {
  'speed over a limit': {
    rule: SPEEDING,
    fires: (drive) => drive.go(1, 60).go(2, 120).go(0.4, 72).go(2.2, 132).go(2, 60),
    start: 70,
    stop: 200,
    peak: 132,
    quiet: (drive) =>
      drive
        .go(1, 60)
        .go(0.6, 108)
        .go(3, 90)
        .go(2, 60, { fault: atMast(3000, (at) => at === 3) }),
  },
  'speed within an area': {
    rule: { kind: 'SPEED', threshold: 20, forSeconds: 30 },
    hasArea: true,
    fires: (drive) => fromSouth(drive).go(4, 36),
    start: 150,
    stop: 250,
    peak: 36,
    quiet: (drive) => fromSouth(drive).go(1.2, 72).go(1.6, 18).go(2, 72),
  },
  'movement outside working hours': {
    rule: { kind: 'OFF_HOURS', ...MOSCOW, from: '08:00', to: '12:10' },
    fires: (drive) => drive.go(15, 60, ON).stand(600, OFF),
    start: 600,
    stop: 900,
    peak: 60,
    quiet: (drive) => drive.go(5, 60, ON).stand(1200, { ...OFF, scatter: 20 }),
  },
  'entering an area': {
    rule: { kind: 'AREA_ENTER' },
    hasArea: true,
    fires: (drive) => fromSouth(drive).go(4, 60),
    start: 90,
    stop: 90,
    quiet: (drive) => drive.stand(60).go(2, 60),
  },
  'leaving an area': {
    rule: { kind: 'AREA_EXIT' },
    hasArea: true,
    fires: (drive) => fromSouth(drive).go(4, 60),
    start: 150,
    stop: 150,
    quiet: (drive) =>
      fromSouth(drive)
        .go(2, 60)
        .stand(300, { fault: atMast(3000, (at) => at === 9) }),
  },
  'overstaying an area': {
    rule: { kind: 'AREA_STAY', forSeconds: 300 },
    hasArea: true,
    fires: (drive) => fromSouth(drive).go(2, 60).stand(400).go(2, 60),
    start: 90,
    stop: 550,
    quiet: (drive) => fromSouth(drive).go(2, 60).stand(120).go(8, 60),
  },
  idling: {
    rule: { kind: 'IDLING', forSeconds: 300 },
    fires: (drive) =>
      drive
        .go(1, 60, ON)
        .stand(600, { ...ON, scatter: 8 })
        .go(1, 60, ON),
    start: 70,
    stop: 660,
    quiet: (drive) => drive.go(1, 60, ON).stand(200, ON).go(7, 60, ON).stand(600, OFF),
  },
  towing: {
    rule: { kind: 'TOWING' },
    fires: (drive) => drive.go(1, 60, ON).stand(300, OFF).go(3, 36, OFF).stand(900, OFF),
    start: 360,
    stop: 660,
    peak: 3000,
    quiet: (drive) =>
      drive
        .go(1, 60, ON)
        .stand(900, { ...OFF, scatter: 30 })
        .go(3, 36, ON),
  },
  'a sudden fall of fuel': {
    rule: { kind: 'FUEL_DROP', threshold: 10 },
    fires: (drive) => drive.stand(600, fuel(80)).stand(60, fuel(65)).stand(900, fuel(50)),
    start: 610,
    stop: 960,
    peak: 30,
    quiet: (drive) =>
      drive.stand(600, fuel(80)).stand(40, fuel(60)).stand(300, fuel(79)).stand(600, fuel(100)),
  },
  'an alarm': {
    rule: { kind: 'ALARM' },
    fires: (drive) =>
      drive
        .stand(60)
        .stand(60, { extra: { alarm_triggered: 1 } })
        .stand(120),
    start: 70,
    stop: 120,
    quiet: (drive) => drive.stand(120, { extra: { alarm_triggered: 0 } }),
  },
  'a state key against a value': {
    rule: {
      kind: 'STATE',
      stateKey: 'battery_voltage',
      comparison: 'BELOW',
      threshold: 11.9,
      forSeconds: 120,
    },
    fires: (drive) =>
      drive
        .stand(60, volts(12.5))
        .stand(100, volts(11.5))
        .stand(60)
        .stand(60, volts(11))
        .stand(60, volts(13)),
    start: 70,
    stop: 290,
    peak: 11,
    quiet: (drive) => drive.stand(60, volts(11)).stand(300, volts(11.9)),
  },
};

const isNear = (value: number, margin: number) =>
  expect.toSatisfy((found: number) => Math.abs(found - value) <= margin, `${value} ± ${margin}`);

test.for(Object.entries(STORIES))(
  '%s is one event, live, in the preview and when resent',
  async ([, story]) => {
    const { boss, car, addCar, tick, restart } = await startWorld();
    const other = await addCar('Тихий');
    const uuidArea = story.hasArea ? (await ok(boss.post('/areas', circleArea))).uuid : '';
    const rule = { ...story.rule, uuidArea };
    await addRule(boss, rule);
    const { points } = story.fires(new Drive(NOON));
    const half = points.length >> 1;
    await car.live(points.slice(0, half));
    await restart();
    await car.live(points.slice(half));
    await other.upload(story.quiet(new Drive(NOON)).points);
    await tick(NOON + HOUR_S);

    const log = await logOf(boss, 'type_array=rule');
    const margin = 20;
    expect(log).toMatchObject([
      {
        uuidCar: car.uuid,
        date: isNear(NOON + story.start, margin),
        rule: {
          kind: rule.kind,
          stop: isNear(NOON + story.stop, margin),
          isOpen: false,
          isLate: false,
          ...(story.peak && { peak: isNear(story.peak, story.peak / 50) }),
        },
      },
    ]);

    const preview = await ok(boss.post('/rules/preview', rule));
    expect(preview).toMatchObject({ eventCount: 1, coveredCars: 2, checkedCars: 2 });
    const [{ start, stop, peak }] = preview.array;
    expect({ start, stop, peak }).toEqual({
      start: log[0]?.date,
      stop: log[0]?.rule?.stop,
      peak: log[0]?.rule?.peak,
    });

    await restart();
    await car.upload(points);
    await tick();
    expect(await logOf(boss, 'type_array=rule')).toEqual(log);
  },
);

test.for(Object.entries(STORIES))('%s is one event when every other point comes late', async ([, story]) => {
  const { boss, car, tick } = await startWorld();
  const uuidArea = story.hasArea ? (await ok(boss.post('/areas', circleArea))).uuid : '';
  await addRule(boss, { ...story.rule, uuidArea });
  const { points } = story.fires(new Drive(NOON));
  await car.live(points.filter((_, at) => at % 2 === 0));
  await tick(NOON + HOUR_S);
  await car.upload(points);
  await tick();
  expect(await logOf(boss, 'type_array=rule')).toMatchObject([{ rule: { isOpen: false } }]);
});

test.for([1, 4])('the preview of long drives outside hours is what was raised, seed %i', async (seed) => {
  const { boss, car, tick } = await startWorld();
  const rule: Partial<RuleData> = { kind: 'OFF_HOURS', ...MOSCOW, from: '12:17', to: '13:03' };
  await addRule(boss, rule);
  const drive = new Drive(NOON, { everyS: seed % 2 ? 2 : 10, scatter: 6 }, seed);
  const { random } = drive;
  const [on, off] = seed > 2 ? [ON, OFF] : [{}, {}];
  for (let trip = 0; trip < 5; trip++) {
    for (let leg = 0; leg < 12; leg++) {
      const fault = atMast(2000, () => random.chance(0.01));
      drive
        .turn(random.between(-90, 90))
        .go(random.between(0.3, 2), random.between(15, 110), { ...on, fault });
      if (random.chance(0.2)) drive.stand(Math.round(random.between(20, 200)), on);
    }
    if (trip % 2) drive.vanish(1200);
    else drive.stand(1200, off);
  }
  setTime(drive.time);
  await car.upload(drive.points);
  await tick(drive.time + HOUR_S);

  const log = await logOf(boss, 'type_array=rule');
  expect(log.length).toBeGreaterThan(2);
  expect((await ok(boss.post('/rules/preview', rule))).array).toMatchObject(
    log
      .toReversed()
      .map(({ date, rule: raised }) => ({ start: date, stop: raised?.stop, peak: raised?.peak })),
  );
});

test.for([8, 20])('a car that turns up %i km away with its ignition off has been towed, once', async (km) => {
  const { boss, car, tick } = await startWorld();
  await addRule(boss, { kind: 'TOWING' });
  const parked = { ...OFF, everyS: 60 };
  await car.live(
    new Drive(NOON).go(1, 60, ON).stand(300, OFF).vanish(HOUR_S, km).stand(HOUR_S, parked).points,
  );
  await tick(now() + HOUR_S);
  expect(await logOf(boss, 'type_array=rule')).toMatchObject([
    { rule: { peak: isNear(km * 1000, 100), isOpen: false } },
  ]);
});

test('a call for help during an alarm is an event of its own', async () => {
  const { boss, car } = await startWorld();
  await addRule(boss, { kind: 'ALARM' });
  await car.live([{ time: NOON, values: { alarm_triggered: 1 } }, sosAt(NOON + 20), sosAt(NOON + 25)]);
  expect((await logOf(boss, 'type_array=rule')).map(({ date, result }) => [date, result])).toEqual([
    [NOON, ''],
    [NOON + 20, 'sos'],
  ]);
});

test('a car that falls silent in an area overstays it by the clock', async () => {
  const { boss, car, tick } = await startWorld();
  const uuidArea = (await ok(boss.post('/areas', circleArea))).uuid;
  await addRule(boss, { kind: 'AREA_STAY', uuidArea, forSeconds: HOUR_S });
  const drive = fromSouth(new Drive(NOON)).go(2, 60);
  await car.live(drive.points.splice(0));
  await tick(NOON + HOUR_S);
  expect(await logOf(boss)).toEqual([]);
  await tick(NOON + HOUR_S + 3 * MINUTE_S);
  expect(await logOf(boss)).toMatchObject([{ rule: { isOpen: true, isLate: false } }]);
  await car.live(
    drive
      .vanish(2 * HOUR_S)
      .stand(30)
      .go(2, 60).points,
  );
  expect(await logOf(boss)).toMatchObject([{ rule: { isOpen: false } }]);
});

test('silence is told once, across restarts, and ends when the car is heard', async () => {
  const { boss, car, addCar, tick, restart } = await startWorld();
  await addCar('Ни разу не на связи');
  const rule = { kind: 'SILENCE', forSeconds: HOUR_S } as const;
  await addRule(boss, rule);
  const heardAt = (time: number) => car.live([{ time, values: { ...north(0), online: 1 } }]);
  await heardAt(NOON);
  await tick(NOON + HOUR_S - 1);
  expect(await logOf(boss)).toEqual([]);
  await tick(NOON + HOUR_S);
  // A connection that has carried nothing is closed at last.
  await car.live([{ time: NOON + 2 * HOUR_S, values: { online: 0 } }]);
  await restart();
  for (const hours of [3, 4, 5]) await tick(NOON + hours * HOUR_S);
  expect(await logOf(boss)).toMatchObject([{ date: NOON, rule: { isOpen: true } }]);

  await heardAt(NOON + 6 * HOUR_S);
  await tick();
  const [event, ...more] = await logOf(boss);
  expect([event?.rule?.isOpen, event?.rule?.stop, more]).toEqual([false, NOON + 6 * HOUR_S, []]);
  expect(await ok(boss.post('/rules/preview', rule))).toMatchObject({ eventCount: 1 });
});

test('of two cars, the one that has not arrived by the time is told of, once a working day', async () => {
  const { boss, car, addCar, tick, restart } = await startWorld();
  const punctual = await addCar('Точный');
  const uuidArea = (await ok(boss.post('/areas', circleArea))).uuid;
  const rule = {
    kind: 'NOT_ARRIVED',
    uuidArea,
    ...MOSCOW,
    from: '12:00',
    to: '13:00',
    dayArray: [3],
  } as const;
  await addRule(boss, { ...rule, dayArray: [3] });
  await punctual.live(fromSouth(new Drive(NOON)).go(4, 60).points);
  await car.upload(fromSouth(new Drive(NOON)).go(1, 60).points);
  await tick(NOON + HOUR_S - 1);
  expect(await logOf(boss)).toEqual([]);
  await tick(NOON + HOUR_S + 2 * MINUTE_S);
  await restart();
  await tick(NOON + DAY_S + 2 * HOUR_S);
  expect(await logOf(boss)).toMatchObject([
    { uuidCar: car.uuid, date: NOON + HOUR_S, rule: { isLate: false } },
  ]);
  expect((await ok(boss.post('/rules/preview', rule))).array).toMatchObject([{ uuidCar: car.uuid }]);
});

test('only a fault code that the report before had not is new', async () => {
  const { boss, car, tick, restart, addUser } = await startWorld();
  async function file(time: number, ...codes: number[]) {
    setTime(time);
    const errors = codes.map((code) => ({ code, status: 1 }));
    await ok(boss.post('/devices/reports', { imei: car.imei, time, ecuArray: [{ name: 'ECM', errors }] }));
    await tick();
  }
  await file(NOON, 0x01_01_00);
  await addRule(boss, { kind: 'FAULT_CODE' });
  await file(NOON + 10, 0x01_01_00);
  await file(NOON + 20, 0x01_01_00, 0x03_00_00);
  await restart();
  const ecuArray = [{ name: 'ABS', errors: [] }];
  await ok(boss.post('/devices/reports', { imei: car.imei, time: NOON + 25, ecuArray }));
  await file(NOON + 30, 0x03_00_00);
  expect(await logOf(boss)).toMatchObject([{ date: NOON + 20, result: 'ECM P0300-00' }]);
  expect(await logOf(await addUser(['GEODATA']))).toEqual([]);
  expect(await ok(boss.post('/rules/preview', { kind: 'FAULT_CODE' }))).toMatchObject({ eventCount: 2 });
});
