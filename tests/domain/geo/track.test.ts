import { expect, test } from 'vitest';
import { cleanTrack } from '#domain/geo/track';

/** Northwards at 40 km/h, a sample every 10 s. */
const drive = (count, { time = 0, latitude = 55.7, longitude = 37.6 } = {}) =>
  Array.from({ length: count }, (_, step) => ({
    time: time + step * 10,
    latitude: latitude + step * 0.001,
    longitude,
    speed: 40,
  }));
const farAway = (time) => ({ time, latitude: 55.7, longitude: 37.967, speed: 190 });

test('a segment across the antimeridian is 9 km long, and so are its bounds', () => {
  const track = cleanTrack([
    { time: 0, latitude: 66.3, longitude: 179.9 },
    { time: 600, latitude: 66.3, longitude: -179.9 },
  ]);
  expect(track.distanceMeters / 1000).toBeCloseTo(8.94, 1);
  expect(track.bounds).toEqual([179.9, 66.3, expect.closeTo(180.1), 66.3]);
});

test('no fix, an invalid point and a jump of 23 km in 5 s are counted and change nothing else', () => {
  const good = drive(6);
  const bad = [
    { time: 5, latitude: 0, longitude: 0 },
    { time: 15, latitude: 255, longitude: NaN },
    { time: NaN, latitude: 55.7, longitude: 37.6 },
    farAway(25),
  ];
  expect(cleanTrack([...good, ...bad])).toEqual({ ...cleanTrack(good), samples: good, hiddenCount: 4 });
});

test.each([
  ['first', [-5]],
  ['last', [7395]],
  ['first after a long stop', [7195]],
  ['last before a long stop', [195]],
  ['a burst at the start', [-3, -2, -1]],
  ['a burst longer than the drive so far', Array.from({ length: 15 }, (_, step) => 21 + step / 2)],
])('a jump is hidden when it is %s', (_, times) => {
  const good = [...drive(20), ...drive(20, { time: 7200, latitude: 55.72 })];
  expect(cleanTrack([...good, ...times.map(farAway)]).samples).toEqual(good);
});

test('a car flown to another city keeps both drives', () => {
  const samples = [...drive(20), ...drive(5, { time: 3 * 3600, latitude: 43.45, longitude: 39.95 })];
  expect(cleanTrack(samples).samples).toEqual(samples);
});

test('top speed ignores a reading that no car can reach', () => {
  const speeds = [40, 6553, 92, NaN];
  expect(cleanTrack(drive(4).map((sample, step) => ({ ...sample, speed: speeds[step] }))).topSpeed).toBe(92);
});

test('an empty track has no bounds and no top speed', () => {
  expect(cleanTrack([])).toEqual({
    samples: [],
    hiddenCount: 0,
    distanceMeters: 0,
    travelled: new Float64Array(),
  });
});
