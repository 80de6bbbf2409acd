import { describe, expect, test } from 'vitest';
import { HOUR_S, MINUTE_S } from '#domain/constants';
import { MotionAccount, newMotionMemory } from '#domain/motion/account';
import { metersUntil, type Span, type TripPart } from '#domain/motion/spans';
import { atMast, Drive, type Receiver, withoutFix } from '../../support/drives';

const T = 1_700_002_800;
const SEEDS = [1, 2, 3, 4, 5];

function accountOf({ points }: Drive, { storesEach = false, cruises = true } = {}) {
  const [spans, parts]: [Span[], TripPart[]] = [[], []];
  const sink = { span: (span: Span) => spans.push(span), part: (part: TripPart) => parts.push(part) };
  let account = new MotionAccount(newMotionMemory(), sink);
  if (!cruises) Object.defineProperty(account.memory, 'cruise', { get: () => undefined, set() {} });
  const statuses = points.map(({ time, values }) => {
    if (storesEach) account = new MotionAccount(JSON.parse(JSON.stringify(account.memory)), sink);
    account.add(time, values);
    return { time, ...account.status };
  });
  account.finish();
  const of = (kind: string) => spans.filter((span) => span.kind === kind);
  const km = of('trip').reduce((sum, trip) => sum + trip.meters, 0) / 1000;
  return { spans, parts, of, trips: of('trip'), km, statuses, status: statuses.at(-1) };
}

const within = (share: number, km: number) =>
  expect.toSatisfy((found: number) => Math.abs(found - km) <= share * km, `within ${share} of ${km}`);
const about = (km: number) => within(0.02, km);

const RECEIVERS: Receiver[] = [1, 5, 10, 30, 60].flatMap((everyS) =>
  [true, false].map((hasSpeeds) => ({ everyS, hasSpeeds })),
);

describe.each(RECEIVERS)('a fix every $everyS s, with speeds: $hasSpeeds', (receiver) => {
  const everyS = receiver.everyS!;
  const each = (check: (drive: Drive) => void) =>
    SEEDS.forEach((seed) => check(new Drive(T, receiver, seed)));

  test.each([{ scatter: 30 }, { scatter: 50 }, { wander: 40 }])('two hours of %o are a stop', (noise) =>
    each((drive) => {
      const { trips, km, of, statuses } = accountOf(
        drive
          .go(5)
          .stand(2 * HOUR_S, noise)
          .go(5),
      );
      expect([trips.length, km]).toEqual([2, about(10)]);
      expect(of('stop').map(({ start, stop }) => (stop - start) / HOUR_S)).toEqual([within(0.04, 2)]);
      const parked = statuses.filter(({ time }) => time > T + 20 * MINUTE_S && time < T + 2 * HOUR_S);
      expect(parked.filter(({ isDriving }) => isDriving)).toEqual([]);
    }),
  );

  test('halts of a few minutes add nothing to a trip', () =>
    each((drive) => {
      for (const minutes of [1, 2, 4, 8]) drive.go(3).stand(minutes * MINUTE_S, { scatter: 30 });
      const { trips, km } = accountOf(drive.go(3));
      expect([trips.length, km]).toEqual([1, about(15)]);
    }));

  test.each([400, 1500, 4000])('fixes at a mast %i m away move no parked car', (meters) =>
    each((drive) => {
      const fault = atMast(meters, (index) => index % 97 > 92);
      const { spans, statuses } = accountOf(drive.stand(2 * HOUR_S + 300 * everyS, { scatter: 10, fault }));
      expect(spans.map(({ kind }) => kind)).toEqual(['stop']);
      expect(statuses.filter(({ isDriving }) => isDriving)).toEqual([]);
    }),
  );

  test.each([0, 5])('a crawl of 20 minutes with a scatter of %i m is a kilometre', (scatter) =>
    each((drive) => {
      const { trips, km } = accountOf(drive.go(1, 3, { scatter }));
      expect([trips.length, km]).toEqual([1, about(1)]);
    }),
  );

  test('a noisy jam in the middle of a drive counts, and ends no trip', () =>
    each((drive) => {
      const { trips, km } = accountOf(drive.go(3).go(1, 3, { scatter: 20 }).go(3));
      expect([trips.length, km]).toEqual([1, about(7)]);
    }));

  test('a crawl out of one parking place and into another counts', () =>
    each((drive) => {
      const { trips, km } = accountOf(drive.stand(HOUR_S).go(1, 3).stand(HOUR_S));
      expect([trips.length, km]).toEqual([1, about(1)]);
    }));

  test('what was covered in nine hours of silence is not recorded', () =>
    each((drive) => {
      const { km, of } = accountOf(
        drive
          .go(5)
          .vanish(9 * HOUR_S, 100)
          .tell(60)
          .go(5),
      );
      expect([of('trip').length, km]).toEqual([2, about(10)]);
      expect(of('unrecorded')).toMatchObject([{ meters: about(100_000) }]);
    }));

  test('a tunnel of ten minutes is part of the trip', () =>
    each((drive) => {
      const { trips, km } = accountOf(
        drive
          .go(6, 90)
          .vanish(10 * MINUTE_S, 15)
          .go(6, 90),
      );
      expect([trips.length, km]).toEqual([1, about(27)]);
    }));

  test.each([0, 100, 250])(
    'vague fixes that are up to %i m off make a rough trip of the right length',
    (off) =>
      each((drive) => {
        const fault: Receiver['fault'] = (values, index) => {
          if (index % 9 === 0) Object.assign(values, drive.here(), { accuracy: 10 });
        };
        const { trips, km } = accountOf(
          drive.go(48, 72, { scatter: off, extra: { accuracy: 250 }, fault }, 4),
        );
        expect([trips.length, km]).toEqual([1, about(48)]);
        expect(trips[0]!.roughMeters).toBeGreaterThan(25_000);
      }),
  );

  test('a ferry carries the car between two trips', () =>
    each((drive) => {
      const [on, off] = [{ extra: { engine_running: 1 } }, { extra: { engine_running: 0 } }];
      drive
        .go(5, 60, on)
        .stand(2 * MINUTE_S, off)
        .go(30, 25, off)
        .stand(2 * MINUTE_S, off)
        .go(5, 60, on);
      const { km, of } = accountOf(drive);
      expect([of('trip').length, km]).toEqual([2, about(10)]);
      expect(of('carried')).toMatchObject([{ meters: about(30_000) }]);
    }));

  test('wild fixes on the road add nothing', () =>
    each((drive) => {
      const fault: Receiver['fault'] = (values, index) => {
        if (index % 7 === 4) Object.assign(values, drive.here([30 * everyS + 100, 2000, 23_000][index % 3]));
      };
      expect(accountOf(drive.go(2).go(20, 60, { fault }).go(2)).km).toEqual(about(24));
    }));
});

test.each([1, 5, 10])('corners in a town are not taken for noise, at a fix every %i s', (everyS) => {
  const drive = new Drive(T, { everyS, scatter: 2 });
  for (let block = 0; block < 60; block++) {
    drive.go(drive.random.between(0.3, 1.2), drive.random.between(20, 50)).turn(drive.random.pick([-90, 90]));
    if (block % 4 === 0) drive.stand(40);
  }
  expect(accountOf(drive).km).toEqual(about(drive.meters / 1000));
});

test('a receiver that repeats its last speed is parked, and its speed is not the trip’s', () => {
  const fault: Receiver['fault'] = (values) => void (values.speed = 140);
  const { trips, km, status } = accountOf(new Drive(T).go(5).stand(HOUR_S, { scatter: 10, fault }));
  expect([trips, km]).toMatchObject([[{ stop: T + 300, topSpeed: 60, speedingSeconds: 0 }], about(5)]);
  expect(status).toMatchObject({ isDriving: false, since: T + 300 });
});

test.each([
  ['no fix', { fault: withoutFix }],
  ['a vague fix', { scatter: 500, extra: { accuracy: 500 } }],
  ['the same far mast', { extra: { accuracy: 500 }, fault: atMast(450, () => true) }],
])('heartbeats with %s leave a car parked since it stopped', (_name, receiver: Receiver) => {
  const { km, status } = accountOf(new Drive(T).go(5).stand(HOUR_S, { everyS: 60, ...receiver }));
  expect([km, status]).toMatchObject([about(5), { isDriving: false, since: T + 300 }]);
});

test('a car is driving from when it sets off, and through a red light', () => {
  const { statuses } = accountOf(new Drive(T).stand(HOUR_S).go(2).stand(90).go(2));
  const driving = statuses.filter(({ time }) => time > T + HOUR_S);
  expect(driving.filter(({ isDriving }) => !isDriving)).toEqual([]);
  expect(driving.at(-1)?.since).toBe(T + HOUR_S);
});

test('an ignition input that is not wired, or drops out for a moment, hides no trip', () => {
  expect(accountOf(new Drive(T, { extra: { engine_running: 0 } }).go(5)).km).toEqual(about(5));
  const fault: Receiver['fault'] = (values, index) => void (values.engine_running = Number(index % 10 !== 5));
  expect(accountOf(new Drive(T, { fault }).go(5)).trips).toMatchObject([{ meters: about(5000) }]);
});

test('repeated fixes with no speeds, and a speed of zero that means unknown, are not harsh', () => {
  const fault: Receiver['fault'] = (values, index, drive) => {
    if (index % 7 === 3) Object.assign(values, drive.points.at(-1)?.values);
  };
  const unknown: Receiver['fault'] = (values, index) => void (values.speed = index % 5 === 3 ? 0 : 90);
  const calm = { accelerations: 0, brakings: 0, meters: about(10_000) };
  expect(accountOf(new Drive(T, { everyS: 1, hasSpeeds: false, fault }).go(10)).trips).toMatchObject([calm]);
  expect(accountOf(new Drive(T, { fault: unknown }).go(10, 90)).trips).toMatchObject([calm]);
});

test('a trip knows its top speed, and for how long it was too fast', () => {
  const { trips } = accountOf(
    new Drive(T)
      .go(5)
      .go(136 / 3, 136)
      .go(5),
  );
  expect(trips).toMatchObject([{ topSpeed: 136, speedingSeconds: 20 * MINUTE_S }]);
});

test('the odometer counts where the receiver is blind or frozen, unless it is a sum of fixes', () => {
  const kmOf = (blind: Receiver['fault'], extra = {}) => {
    const odometer: Receiver['fault'] = (values, _index, drive) =>
      void (values.mileage = drive.meters / 1000);
    const fault: Receiver['fault'] = (...given) => [odometer, blind].forEach((one) => one?.(...given));
    return accountOf(new Drive(T, { fault: odometer, extra }).go(5).go(10, 60, { fault }, 36).go(5)).km;
  };
  const frozen: Receiver['fault'] = (values, _index, drive) => {
    const { latitude, longitude } = drive.points.at(-1)!.values;
    Object.assign(values, { latitude, longitude });
  };
  expect([kmOf(withoutFix), kmOf(frozen)]).toEqual([about(20), about(20)]);
  expect(kmOf(withoutFix, { mileage_source: 1 })).toEqual(about(10));
});

test('a wrong first fix, and the antimeridian, add nothing', () => {
  const wrongStart = new Drive(T, { fault: atMast(40_000, (index) => index === 0) }).tell(0);
  expect(accountOf(wrongStart.go(5, 60, { fault: undefined })).km).toEqual(within(0.04, 5));
  const chukotka = new Drive(T, { scatter: 3 }, 1, { latitude: 66.3, longitude: 179.9 });
  expect(accountOf(chukotka.turn(90).go(4.47).stand(HOUR_S).go(4.53)).km).toEqual(about(9));
});

test('the parts of a trip add up to it, wherever it is cut, and stored memory gives the same', () => {
  const drive = new Drive(T - 1234, { scatter: 8, extra: { engine_running: 1 } });
  drive.go(30, 50).stand(300).go(1, 3).vanish(400, 5).go(9).stand(HOUR_S).go(3);
  const { spans, trips, parts } = accountOf(drive);
  const until = (time: number) => parts.reduce((sum, part) => sum + metersUntil(part, time), 0);
  expect(until(trips[0]!.stop)).toBe(Math.round(trips[0]!.meters));
  expect(until(T)).toEqual(about((1234 * 50) / 3.6));
  expect(parts.every(({ start, stop }) => Math.floor(start / 900) === Math.ceil(stop / 900) - 1)).toBe(true);
  expect(JSON.stringify(accountOf(drive, { storesEach: true }).spans)).toBe(JSON.stringify(spans));
});

test('drawing the line in runs changes no trip, and no status at any moment', () => {
  for (let seed = 1; seed <= 100; seed++) {
    const drive = new Drive(T + 37 * seed, { everyS: [1, 2, 5][seed % 3]!, hasSpeeds: seed % 4 > 0 }, seed);
    const { random } = drive;
    const steps = [
      () => drive.go(random.between(0.2, 3), random.between(15, 110)),
      () => drive.go(1, 50, { fault: atMast(2000, (index) => index % 7 === 3) }),
      () => drive.go(1, 60, { fault: withoutFix }),
      () => drive.stand(Math.round(random.between(5, 800))),
      () => drive.vanish(Math.round(random.between(10, 400)), random.between(0, 8)),
      () => drive.vanish(5, 10).go(1, 110),
    ];
    for (let step = 0; step < 10; step++) steps[Math.floor(random.between(0, steps.length))]!();
    const [{ spans, statuses }, atOnce] = [accountOf(drive), accountOf(drive, { cruises: false })];
    expect(JSON.stringify([spans, statuses]), `seed ${seed}`).toBe(
      JSON.stringify([atOnce.spans, atOnce.statuses]),
    );
  }
});
