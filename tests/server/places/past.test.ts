import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { distanceMeters } from '#domain/geo/position';
import { type Way, whereAt } from '#domain/places/ways';
import { settleDue } from '#server/telemetry/findings/settle';
import { fileDue } from '#server/telemetry/history/filing';
import { purgeHistory } from '#server/telemetry/history/retention';
import { readSome } from '#server/telemetry/trips/fleetReads';
import { readWays, readWaysOf } from '#server/telemetry/trips/readWays';
import { atMast, Drive, type Told } from '../../support/drives';
import { startTestServer } from '../../support/server';
import { signInFirst, type Standalone, startTestStandalone } from '../../support/standalone';
import { now } from '../helpers';
import { addTrackedCar } from '../standalone/tracker';

const MIDNIGHT = now() - (now() % 86_400) - 86_400;
const SIX = MIDNIGHT + 6 * 3600;
const DAY = `start=${MIDNIGHT}&stop=${MIDNIGHT + 86_400}`;
const spot = (east: number, north: number) => new Drive(0).here(east, north);
const around = ({ latitude, longitude }, radius: number) =>
  `latitude=${latitude}&longitude=${longitude}&radius=${radius}`;

/** Stands for an hour; at 7 drives 20 km north at a kilometre a minute; stands for an hour; drives 5 km back. */
const errand = () =>
  new Drive(SIX, { everyS: 30, scatter: 4 })
    .stand(3600, { fault: atMast(1500, (index) => index === 50) })
    .go(20)
    .stand(3600)
    .turn(180)
    .go(5)
    .stand(1200);

describe('one car’s past', () => {
  let server: Standalone;
  let admin: Awaited<ReturnType<typeof signInFirst>>;
  let car: Awaited<ReturnType<typeof addTrackedCar>>;
  beforeEach(async () => {
    server = await startTestStandalone();
    admin = await signInFirst(server.apiUrl, server.oneTimePassword);
    car = await addTrackedCar(server, admin);
  });
  afterEach(() => server.stop());

  const send = (points: Told[]) =>
    server.services.hub.report(points.map((point) => ({ imei: car.imei, ...point })));
  const file = () => fileDue(server.services.telemetry, Infinity);
  async function settle() {
    await file();
    while (await settleDue(server.services.telemetry, Number.MAX_SAFE_INTEGER));
  }
  /** In minutes after six. */
  async function visits(where: string, period = DAY) {
    const { array } = (await admin.get(`/places/visits?${where}&${period}`)).body;
    return array.map(({ start, stop }) => [start, stop].map((time) => Math.round((time - SIX) / 30) / 2));
  }
  const moment = async (minutes: number) =>
    (await admin.get(`/places/moment?time=${SIX + minutes * 60}`)).body.array[0];
  const today = async (version = '') =>
    (await admin.get(`/places/day?start=${MIDNIGHT}&version=${version}`)).body;

  const { points } = errand();
  const inParts = (parts: Told[][]) => async () => {
    for (const part of parts) await send(part).then(file);
  };
  test.each([
    ['not yet filed', () => send(points)],
    ['filed bit by bit', inParts([points.slice(0, 130), points.slice(130, 150), points.slice(150)])],
    ['packed', () => send(points).then(settle)],
    ['read after a restart', () => send(points).then(() => server.restart())],
    ['sent newest first', inParts([points.slice(200), points.slice(140, 200), points.slice(0, 140)])],
    [
      'with a late middle',
      () =>
        send([...points.slice(0, 125), ...points.slice(155)])
          .then(settle)
          .then(() => send(points.slice(125, 155))),
    ],
  ])('is the same when its points are %s', async (_, arrive) => {
    await arrive();
    // No fix lies within this circle: they are 500 m apart.
    expect(await visits(around(spot(0, 10_250), 100))).toEqual([[70, 70.5]]);
    expect(await visits(around(spot(0, 19_000), 1500))).toEqual([[77.5, 142.5]]);
    expect(await visits(around(spot(0, 17_000), 500))).toEqual([
      [76.5, 77.5],
      [142.5, 143.5],
    ]);
    expect(await visits(around(spot(1500, 0), 300))).toEqual([]);

    const driving = await moment(65.25);
    expect(driving).toMatchObject({ uuidCar: car.uuid, status: 'driving' });
    expect(distanceMeters(driving, spot(0, 5250))).toBeLessThan(25);
    expect(await moment(100)).toMatchObject({ status: 'parked', since: expect.closeTo(SIX + 80 * 60, -2) });
    expect(await moment(600)).toMatchObject({ status: 'silent', since: points.at(-1)!.time });
    expect(await moment(-5)).toBeUndefined();

    const { mileage } = (await admin.get(`/cars/points/mileage?uuid_car=${car.uuid}&${DAY}`)).body;
    const { cars, meters, departures } = await today();
    expect(mileage).toBeCloseTo(25, 0);
    expect([cars, departures]).toEqual([[car.uuid], [(await car.trips()).at(-1).start]]);
    expect(meters[0] / 1000).toBeCloseTo(mileage, 2);
  });

  test('a visit is cut to the period, and found in an area too', async () => {
    await send(points).then(settle);
    expect(await visits(around(spot(0, 20_000), 100), `start=${SIX + 5400}&stop=${SIX + 6000}`)).toEqual([
      [90, 100],
    ]);
    const look = { name: 'Полоса', strokeColor: '#000000', fillColor: '#000000', thickness: 1 };
    const corners = [spot(-500, 2000), spot(500, 2000), spot(500, 3000), spot(-500, 3000)];
    const { uuid } = (await admin.post('/areas', { ...look, figureType: 'POLYGON', points: corners })).body;
    expect(await visits(`uuid_area=${uuid}`)).toEqual([[62, 63]]);
  });

  test('nobody was on the straight line across a silence', async () => {
    await send(
      new Drive(SIX)
        .go(3)
        .vanish(480, 8)
        .go(3)
        .vanish(9 * 3600, 100)
        .go(3).points,
    );
    expect(await visits(around(spot(0, 7000), 500))).toEqual([]);
    expect(await visits(around(spot(0, 60_000), 5000))).toEqual([]);
    expect(await visits(around(spot(0, 7000), 6000))).toEqual([[1, 13]]);
    expect(await moment(7)).toMatchObject({ status: 'silent' });
  });

  test('a parked car that is online and stores nothing has not left', async () => {
    const start = now() - 7200;
    const stored = new Drive(start).go(5).stand(1200).points;
    await send([...stored, { time: stored.at(-1)!.time + 1, values: { online: 1 } }]);
    const stop = now();
    const { array } = (
      await admin.get(`/places/visits?${around(spot(0, 5000), 100)}&start=${start}&stop=${stop}`)
    ).body;
    expect(array).toMatchObject([{ stop }]);
    expect((await admin.get(`/places/moment?time=${stop - 60}`)).body.array).toMatchObject([
      { status: 'parked' },
    ]);
  });

  test('pages of visits join up', async () => {
    await send(points);
    const ask = async (cursor = '') =>
      (await admin.get(`/places/visits?${around(spot(0, 17_000), 500)}&${DAY}&c.limit=1&c.cursor=${cursor}`))
        .body;
    const first = await ask();
    const second = await ask(first.c.stop);
    expect([first.c.isAfter, second.c.isAfter, second.array.length]).toEqual([true, false, 1]);
    expect(second.array[0].start).toBeGreaterThan(first.array[0].stop);
  });

  test('the ways of a day give the same places as the moments do', async () => {
    await send(points.slice(0, 250))
      .then(settle)
      .then(() => send(points.slice(250)));
    const [{ wayArray }] = (
      await admin.post('/places/ways', { uuidCarArray: [car.uuid], start: SIX + 1800, stop: SIX + 86_400 })
    ).body.array;
    for (const minutes of [30, 61, 75, 90, 143, 160])
      expect(await moment(minutes)).toMatchObject(whereAt(wayArray, SIX + minutes * 60)!);
  });

  test('today’s totals are sent again only when they change', async () => {
    await send(points.slice(0, 100));
    const first = await today();
    expect([first.meters, first.departures]).toEqual([[0], [0]]);
    await send(points.slice(100, 110));
    expect((await today(first.version)).cars).toEqual([]);
    await send(points.slice(110, 140));
    await expect.poll(async () => (await today(first.version)).meters[0]).toBeCloseTo(10_000, -3);
    expect((await today('of another server')).cars).toEqual([car.uuid]);
  });

  test('lines go with the points that they were made from, and stops stay', async () => {
    await send(points).then(settle);
    await purgeHistory(server.services.telemetry, MIDNIGHT + 86_400);
    expect(await visits(around(spot(0, 10_250), 100))).toEqual([]);
    expect(await visits(around(spot(0, 20_000), 100))).toHaveLength(1);
  });

  test('trips and stops say where they were', async () => {
    await send(points);
    const { from, to } = (await car.trips()).at(-1);
    const [{ place }] = (await admin.get(`/cars/trip/breaks?uuid_car=${car.uuid}&${DAY}`)).body.array;
    for (const [found, north] of [
      [from, 0],
      [to, 20_000],
      [place, 15_000],
    ])
      expect(distanceMeters(found, spot(0, north))).toBeLessThan(20);
  });
});

test('stored rows alone say the same as they do with the fold, and pages of cars join up', async ({
  onTestFinished,
}) => {
  const server = await startTestServer({ cars: 25, rate: 0 });
  onTestFinished(() => server.stop());
  const { telemetry, cars } = server.services;
  while (await fileDue(telemetry, Infinity));
  const ids = [...cars.all()].map(({ id }) => id);
  const unstored = await readSome(telemetry, ids);
  // Cars drive on meanwhile, so `unstored` cannot answer for the present.
  const until = now();
  for (let time = until - 86_400; time < until; time += 20 * 60) {
    const period = { start: time - 600, stop: time };
    const places = (byCar: Map<number, Way[]>) => [...byCar].map(([car, ways]) => [car, whereAt(ways, time)]);
    expect(places(await readWaysOf(telemetry, ids, period))).toEqual(
      places(await readWays(telemetry, unstored, period)),
    );
  }

  const admin = await server.signIn('admin');
  const address = `/places/moment?time=${now() - 86_400}`;
  const paged: unknown[] = [];
  for (let c = { stop: '', isAfter: true }; c.isAfter;) {
    const { body } = await admin.get(`${address}&c.limit=4&c.cursor=${c.stop}`);
    paged.push(...body.array);
    c = body.c;
  }
  expect(paged.length).toBeGreaterThan(12);
  expect(paged).toEqual((await admin.get(address)).body.array);
});

test('each user is told only of the cars whose positions are theirs to see', async ({ onTestFinished }) => {
  const server = await startTestServer({ cars: 25 });
  onTestFinished(() => server.stop());
  const [admin, operator, viewer] = [
    await server.signIn('admin'),
    await server.signIn('operator'),
    await server.signIn('viewer'),
  ];
  const week = `start=${now() - 7 * 86_400}&stop=${now()}`;
  const own = (await operator.get('/cars')).body.array.map(({ uuid }) => uuid);
  const strangers = (uuids: string[]) => uuids.filter((uuid) => !own.includes(uuid));
  for (const [client, hasStrangers] of [
    [admin, true],
    [operator, false],
  ] as const) {
    const ways = { uuidCarArray: server.cars.map(({ uuid }) => uuid), start: now() - 3600, stop: now() };
    const lists = [
      await client.get(`/places/visits?latitude=55.75&longitude=37.6&radius=50000&${week}&c.limit=5000`),
      await client.get(`/places/moment?time=${now() - 3600}`),
      await client.post('/places/ways', ways),
    ].map(({ body }) => body.array.map(({ uuidCar }) => uuidCar));
    lists.push((await client.get(`/places/day?start=${MIDNIGHT}`)).body.cars);
    expect(lists.map((cars) => [cars.length > 0, strangers(cars).length > 0])).toEqual(
      lists.map(() => [true, hasStrangers]),
    );
  }
  const [{ uuid }] = (await viewer.get('/cars')).body.array;
  for (const list of ['trip', 'trip/breaks']) {
    const { body } = await viewer.get(`/cars/${list}?uuid_car=${uuid}&${week}`);
    expect(body.array.length).toBeGreaterThan(0);
    expect(JSON.stringify(body)).not.toContain('latitude');
  }
});
