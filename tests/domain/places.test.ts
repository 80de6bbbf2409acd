import { describe, expect, test } from 'vitest';
import { rangeTest } from '#domain/fleet/ranges';
import { distanceMeters } from '#domain/geo/position';
import { cleanTrack } from '#domain/geo/track';
import { placeAt } from '#domain/geo/trackPlayback';
import { packSamples } from '#domain/geo/trackSamples';
import { MotionAccount, newMotionMemory } from '#domain/motion/account';
import { dayTimeline } from '#domain/places/dayTimeline';
import { pastedPosition } from '#domain/places/pastedPosition';
import { endTrace, newTrace, traceCorner } from '#domain/places/tracer';
import { type Way, whereAt } from '#domain/places/ways';
import { finish } from '#domain/slices';
import { Drive } from '../support/drives';

describe('coordinates as people paste them', () => {
  test.each([
    '55.7558, 37.6173',
    ' 55,7558 37,6173\n',
    '(55.7558; 37.6173)',
    '55.7558° N, 37.6173° E',
    'N55.7558 E37.6173',
    '37.6173E 55.7558N',
    `55°45'20.9"N 37°37'02.3"E`,
    '55°45′21″ с. ш. 37°37′02″ в. д.',
    'N 55° 45.348′, E 37° 37.038′',
    `55°45'21" 37°37'02"`,
    'lat: 55.7558, lon: 37.6173',
    'lng=37.6173 lat=55.7558',
    'Широта: 55,7558 Долгота: 37,6173',
    'geo:55.7558,37.6173?z=15',
    'https://www.google.com/maps/@55.7558,37.6173,15z',
    'https://www.google.com/maps/place/X/@55.1,37.1,15z/data=!3d55.7558!4d37.6173',
    'https://maps.google.com/?q=55.7558%2C37.6173',
    'https://yandex.ru/maps/213/moscow/?ll=37.6173%2C55.7558&z=16',
    'https://yandex.ru/maps/?ll=37%2C55&whatshere%5Bpoint%5D=37.6173%2C55.7558',
    'https://2gis.ru/moscow?m=37.6173%2C55.7558%2F16',
    'https://www.openstreetmap.org/#map=15/55.7558/37.6173',
  ])('%s', (text) => {
    expect(distanceMeters(pastedPosition(text)!, { latitude: 55.7558, longitude: 37.6173 })).toBeLessThan(10);
  });

  test('south and west are negative', () => {
    expect(pastedPosition(`33°30'S 70°45'W`)).toEqual({ latitude: -33.5, longitude: -70.75 });
    expect(pastedPosition('−33.5, −70.75')).toEqual({ latitude: -33.5, longitude: -70.75 });
  });

  test.each(['', 'Тверская 12', '55,7', '95.1, 37.6', '55N 37N', `55°75'N 37°10'E`, 'https://fleet.test/%'])(
    '"%s" is none',
    (text) => {
      expect(pastedPosition(text)).toBeUndefined();
    },
  );
});

test.each([1, 2, 3])(
  'a way keeps within 17 m of the track with a fraction of its points (seed %i)',
  (seed) => {
    const drive = new Drive(1_790_000_000, { everyS: 1, wander: 3 }, seed);
    for (let leg = 0; leg < 60; leg++)
      drive
        .go(drive.random.between(0.2, 1), drive.random.between(20, 90), {}, drive.random.between(-60, 60))
        .stand(20)
        .turn(drive.random.between(-90, 90));
    const [trace, ways] = [newTrace(), new Array<Way>()];
    const tell = (way: Way) => void ways.push(way);
    const account = new MotionAccount(newMotionMemory(), {
      corner: (corner) => traceCorner(trace, corner, tell),
      halt: () => endTrace(trace, tell),
    });
    for (const { time, values } of drive.points) account.add(time, values);
    account.finish();

    const track = cleanTrack(drive.points);
    const packed = { ...track, samples: finish(packSamples(track.samples)) };
    const errors = track.samples
      .slice(30, -30)
      .map(({ time }) => distanceMeters(whereAt(ways, time)!, placeAt(packed, time)!));
    expect(errors.sort((a, b) => a - b)[errors.length >> 1]).toBeLessThan(10);
    expect(ways.flatMap(({ line }) => line).length / 3).toBeLessThan(drive.points.length / 8);
    const corners: any[] = [];
    const again = new MotionAccount(newMotionMemory(), { corner: (corner) => corners.push(corner) });
    for (const { time, values } of drive.points) again.add(time, values);
    expect(
      Math.max(
        ...corners
          .filter((one, at) => one.time > corners[at - 1]?.time)
          .map((one) => distanceMeters(whereAt(ways, one.time)!, one)),
      ),
    ).toBeLessThan(17);
  },
);

test('with no list of breaks, a day has one between each two trips', () => {
  const trips = [
    { start: 500, stop: 600 },
    { start: 50, stop: 200 },
  ];
  const entries = dayTimeline({ start: 100, stop: 1000 }, trips, undefined, [{ date: 1000 }, { date: 300 }]);
  expect(entries.map(({ kind, start }) => `${kind} ${start}`)).toEqual([
    'trip 50',
    'break 200',
    'event 300',
    'trip 500',
  ]);
});

test.each([
  ['10~20', [10, 20]],
  ['~8,5', [0, 8.5]],
  ['08:30~', [8.5, 10, 20]],
  ['none', [undefined]],
])('the range %s', (range, kept) => {
  expect([undefined, 0, 8.5, 10, 20].filter(rangeTest(range))).toEqual(kept);
});
