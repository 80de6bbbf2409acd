import { expect, test } from 'vitest';
import { DAY_S, HOUR_S } from '#domain/constants';
import { penaltiesOf } from '#domain/reports/style';
import { fileDue } from '#server/telemetry/history/filing';
import { settleLate } from '#server/telemetry/upkeep';
import { Drive } from '../../support/drives';
import { readPdf } from '../../support/pdf';
import { circleArea } from '../fixtures';
import { codeOf, ok } from '../people';
import { NOON, startWorld } from '../rules/world';
import {
  addDriver,
  assign,
  detailsOf,
  MONDAY,
  mondayAt,
  parkedTracker,
  parkUntil,
  summaryOf,
  TWO_DAYS,
} from './reading';

/** 30 km on Monday morning, 60 km across midnight, and 40 km at 120 km/h on Tuesday morning. */
function twoDays() {
  const drive = parkUntil(parkedTracker(), mondayAt(9)).go(30);
  parkUntil(drive, mondayAt(23.5)).go(60);
  parkUntil(drive, mondayAt(34)).go(40, 120);
  return parkUntil(drive, NOON).points;
}

const near = (value: number) => expect.closeTo(value, 0);
const thousandths = (values: (number | undefined)[]) =>
  values.reduce<number>((sum, value = 0) => sum + Math.round(value * 1000), 0);

test('a summary has the agreed fields, and its cars, days, drivers and trips add up exactly', async () => {
  const { boss, car, addCar, restart } = await startWorld();
  const other = await addCar('Седан');
  await car.upload(twoDays());
  await other.upload(parkUntil(parkUntil(parkedTracker(), mondayAt(12)).go(7.7, 33), NOON).points);
  const uuidDriver = await addDriver(boss, 'Орлов');
  // It ends within a minute of the trip across midnight.
  await ok(assign(boss, uuidDriver, car.uuid, MONDAY, mondayAt(23.75) + 17));

  const { array, total } = await summaryOf(boss, 'group_by=car');
  expect(array[0]).toMatchObject({
    uuidCar: car.uuid,
    mileage: near(130),
    time: expect.closeTo(6600, -2),
    tripCount: 3,
    maxSpeed: 120,
    offHoursMileage: near(60),
    firstDeparture: expect.closeTo(mondayAt(9), -2),
    lastReturn: expect.closeTo(mondayAt(34) + 1200, -2),
    uncovered: 0,
  });
  const days = (await summaryOf(boss, 'group_by=day')).array;
  expect(days).toMatchObject([
    { day: '2027-03-01', mileage: near(67.7), tripCount: 3 },
    { day: '2027-03-02', mileage: near(70), tripCount: 1 },
  ]);
  const drivers = (await summaryOf(boss, 'group_by=driver')).array;
  expect(drivers).toMatchObject([{ uuidDriver, mileage: near(45.3) }, { uuidDriver: '' }]);
  const trips = await detailsOf(boss, 'TRIPS');
  expect(trips.map(({ isContinued }) => isContinued)).toEqual([false, false, true, false, false]);
  for (const rows of [array, days, drivers, trips])
    for (const figure of ['mileage', 'time', 'offHoursMileage'] as const)
      expect(thousandths(rows.map((row) => row[figure]))).toBe(thousandths([total[figure]]));

  const own = await ok(
    boss.get(`/cars/points/mileage?uuid_car=${car.uuid}&start=${MONDAY}&stop=${TWO_DAYS.stop}`),
  );
  expect(own.mileage).toBeCloseTo(array[0]?.mileage ?? 0, 2);
  await restart();
  expect((await summaryOf(boss)).total).toEqual(total);
});

test('whole days stay right as they are stored, and when late points change them', async () => {
  const { server, boss, car } = await startWorld();
  const points = twoDays();
  const isLate = ({ time }: { time: number }) => time > mondayAt(8) && time < mondayAt(10);
  async function expectKm(km: number) {
    // By car a whole day of UTC is read as one row, and by Moscow's days it is read part by part.
    const [byCar, byDay] = [await summaryOf(boss), await summaryOf(boss, 'group_by=day')];
    expect(byCar.total).toEqual(byDay.total);
    expect(byCar.total.mileage).toEqual(near(km));
  }
  const { telemetry, hub, database } = server.services;
  await car.upload(points.filter((point) => !isLate(point)));
  await fileDue(telemetry, Infinity);
  expect(await database.read.selectFrom('tripDays').select('day').execute()).toHaveLength(2);
  await expectKm(100);
  await hub.report(points.filter(isLate).map((point) => ({ imei: car.imei, ...point })));
  await expectKm(130);
  await settleLate(telemetry);
  await expectKm(130);
});

test('days and working hours are those of the stated zone, also when its clocks change', async () => {
  const at = (iso: string) => Date.parse(iso) / 1000;
  const { boss, car } = await startWorld({}, at('2027-03-30T00:00Z'));
  // Berlin's Sunday has 23 hours and ends at 22:00 UTC. Its Monday's work begins at 06:00 UTC.
  const drive = parkUntil(new Drive(at('2027-03-28T20:00Z')).tell(0), at('2027-03-28T21:30Z')).go(60);
  await car.upload(parkUntil(drive, at('2027-03-29T05:50Z')).go(40).stand(600).points);
  const period = { start: at('2027-03-28T20:00Z'), stop: at('2027-03-29T12:00Z') };
  const daysIn = async (zone: string) =>
    (await summaryOf(boss, `group_by=day&time_zone=${zone}`, period)).array.map(
      ({ day, mileage = 0, offHoursMileage = 0 }) => [day, Math.round(mileage), Math.round(offHoursMileage)],
    );
  expect(await daysIn('Europe/Berlin')).toEqual([
    ['2027-03-28', 30, 30],
    ['2027-03-29', 70, 40],
  ]);
  expect(await daysIn('UTC')).toEqual([
    ['2027-03-28', 60, 60],
    ['2027-03-29', 40, 40],
  ]);
  expect(await daysIn('Asia/Kathmandu')).toEqual([['2027-03-29', 100, 60]]);
});

test('a silent car has no figures and a parked one has zeros, each with its uncovered share', async () => {
  const { boss, car, addCar } = await startWorld();
  const [lost] = [await addCar('Пропал'), await addCar('Новый')];
  await car.upload(parkUntil(parkedTracker(), NOON).points);
  await lost.upload(parkUntil(parkedTracker(), mondayAt(12)).points);
  const figures = async (query: string) =>
    (await summaryOf(boss, query)).array.map(({ mileage, tripCount, uncovered }) => [
      mileage,
      tripCount,
      uncovered,
    ]);
  expect(await figures('')).toEqual([
    [0, 0, 0],
    [0, 0, 0.75],
    [undefined, undefined, 1],
  ]);
  const only = `uuid_car_array=${lost.uuid}`;
  expect(await figures(`group_by=day&${only}`)).toEqual([
    [0, 0, 0.5],
    [undefined, undefined, 1],
  ]);
  expect(await detailsOf(boss, 'SILENCE', only)).toMatchObject([{ start: mondayAt(12), time: 36 * HOUR_S }]);
  const [lasting] = await detailsOf(boss, 'SILENCE', only, { start: mondayAt(0), stop: NOON + DAY_S });
  expect(lasting!.stop).toBeLessThanOrEqual(Date.now() / 1000);
});

test('fuel is measured where it is reported, else marked as by the norm, and steps of the level are listed', async () => {
  const { boss, car, addCar } = await startWorld();
  const metered = await addCar('С датчиком');
  await car.upload(twoDays());
  let added = 0;
  const drive = parkedTracker({
    fault(values, _, { meters, random }) {
      values.fuel_used = 500 + meters / 10_000;
      values.fuel_level = 40 + added - meters / 10_000 + (values.speed ? random.between(-5, 5) : 0);
    },
  });
  parkUntil(parkUntil(drive, mondayAt(9)).go(100), mondayAt(15));
  added += 45;
  parkUntil(drive, mondayAt(26));
  added -= 20;
  await metered.upload(parkUntil(drive, NOON).points);

  const [unknown] = (await summaryOf(boss)).array;
  expect([unknown?.fuel, unknown?.mileageWithoutFuel]).toEqual([undefined, near(130)]);
  await ok(boss.put('/reports/fuel_norms', { uuidCarArray: [car.uuid, metered.uuid], norm: 20 }));
  const { array, total } = await summaryOf(boss);
  expect([...array, total].map(({ fuel, estimatedFuel }) => [fuel, estimatedFuel])).toEqual([
    [near(26), near(26)],
    [near(10), undefined],
    [near(36), near(26)],
  ]);
  expect(await detailsOf(boss, 'FUEL')).toMatchObject([
    { uuidCar: metered.uuid, step: 45, unit: 'litres' },
    { uuidCar: metered.uuid, step: -20, unit: 'litres' },
  ]);
});

test('idling, speeding, stops and visits open to their rows, and the style names its reason', async () => {
  const { boss, car } = await startWorld();
  const running = { extra: { engine_running: 1 } };
  const drive = parkUntil(parkedTracker({ extra: { engine_running: 0 } }), mondayAt(9));
  // The red light of a minute is not idling.
  drive.stand(600, running).go(20, 60, running).stand(60, running);
  await ok(
    boss.post('/areas', { ...circleArea, name: 'Склад', points: [drive.here(0, 10_000)], radius: 1000 }),
  );
  drive.go(20, 120, running).go(10, 60, running);
  await car.upload(parkUntil(drive, NOON).points);

  const { total } = await summaryOf(boss);
  expect(total).toMatchObject({ idleTime: expect.closeTo(600, -2), speedingTime: expect.closeTo(600, -2) });
  expect(await detailsOf(boss, 'IDLING')).toMatchObject([{ time: total.idleTime }]);
  expect(await detailsOf(boss, 'SPEEDING')).toMatchObject([{ time: total.speedingTime, maxSpeed: 120 }]);
  expect(await detailsOf(boss, 'SPEEDING', 'speed_limit=130')).toEqual([]);
  expect(await detailsOf(boss, 'VISITS')).toMatchObject([
    { areaName: 'Склад', time: expect.closeTo(60, -1) },
  ]);
  expect((await detailsOf(boss, 'STOPS')).at(-1)).toMatchObject({
    start: total.lastReturn,
    stop: TWO_DAYS.stop,
  });
  expect(penaltiesOf(total)?.speedingTime).toBeCloseTo(40, -1);
});

test('a reader gets only their own cars, and places only with the right to positions', async () => {
  const { server, boss, car, addCar, addUser } = await startWorld();
  const [foreign, stateOnly] = [await addCar('Чужой', ''), await addCar('Без истории', 'READ state')];
  for (const one of [car, foreign, stateOnly]) await one.upload(twoDays());
  const clerk = await addUser([]);
  expect((await summaryOf(clerk)).array.map(({ uuidCar }) => uuidCar)).toEqual([car.uuid]);
  const period = `start=${MONDAY}&stop=${TWO_DAYS.stop}`;
  for (const { uuid } of [foreign, stateOnly])
    expect((await clerk.get(`/reports/summary?${period}&uuid_car_array=${uuid}`)).status).toBe(403);
  expect(JSON.stringify(await detailsOf(boss, 'TRIPS'))).toContain('latitude');
  expect(JSON.stringify(await detailsOf(clerk, 'TRIPS'))).not.toContain('latitude');

  async function print({ access }: { access: string }) {
    const headers = { authorization: `Bearer ${access}` };
    const reply = await fetch(`${server.apiUrl}/reports/file.pdf?kind=TRIPS&language=ru&${period}`, {
      headers,
    });
    return (await readPdf(new Uint8Array(await reply.arrayBuffer()))).join(' ');
  }
  const [whole, plain] = [await print(boss), await print(clerk)];
  expect(whole).toMatch(/Фургон.*55\.75/);
  expect(plain).toContain('Фургон');
  expect(plain).not.toMatch(/55\.75|Чужой/);
});

test('a year is the longest period, and bad settings are refused', async () => {
  const { boss } = await startWorld();
  const code = (days: number, rest = '') =>
    codeOf(boss.get(`/reports/summary?start=${NOON - days * DAY_S}&stop=${NOON}&${rest}`));
  expect([await code(366, 'group_by=day'), await code(367)]).toEqual(['ok', 'EInvalidArgument']);
  for (const rest of ['group_by=colour', 'time_zone=Mars', 'speed_limit=77', 'from=08:10', 'day_array=8'])
    expect(await code(1, rest)).toBe('EInvalidArgument');
});

test('a quiet car that has been read is read anew once it reports, on time or late', async () => {
  const { boss, car, restart } = await startWorld();
  const points = twoDays();
  const isLate = ({ time }: { time: number }) => time > mondayAt(8) && time < mondayAt(11);
  const mileage = async () => (await summaryOf(boss, 'group_by=car')).total.mileage;
  await car.upload(points.filter((point) => point.time < mondayAt(30) && !isLate(point)));
  await restart();
  const before = await mileage();
  expect(await mileage()).toBe(before);
  await car.upload(points.filter(({ time }) => time >= mondayAt(30)));
  expect(await mileage()).toEqual(near(before + 40));
  await restart();
  await mileage();
  await car.upload(points.filter(isLate));
  expect(await mileage()).toEqual(near(130));
});
