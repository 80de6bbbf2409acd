import { describe, expect, test } from 'vitest';
import { cleanTrack } from '#domain/geo/track';
import { drawTrack, MAX_VERTICES, withRoom } from '#domain/geo/trackDrawing';
import { DASHED_BANDS, mercatorY } from '#domain/geo/trackLine';
import { advance, placeAt, reportedAt } from '#domain/geo/trackPlayback';
import { prepareTrack } from '#domain/geo/trackPrepared';
import { trackPoints } from '#domain/geo/trackPoints';
import { sampleAt, unpackSamples } from '#domain/geo/trackSamples';
import { finish } from '#domain/slices';

type Row = [time: number, latitude: number, longitude: number, speed?: number];

function historyOf(rows: Row[]) {
  const times = rows.map(([time]) => time);
  const keys = ['latitude', 'longitude', 'speed'];
  return new Map(
    keys.map((key, column) => [key, { times, values: rows.map((row) => row[column + 1] ?? NaN) }]),
  );
}
const prepare = (rows: Row[]) => finish(prepareTrack(historyOf(rows)));
/** Northwards, 111 m every 10 s. */
const drive = (count: number, time: number, latitude: number, speed?: number) =>
  Array.from({ length: count }, (_, step): Row => [time + step * 10, latitude + step / 1000, 37.6, speed]);
/** 1000 pixels each way. */
const frameAt = (latitude: number, longitude: number, reach: number) => ({
  x: longitude,
  y: mercatorY(latitude),
  reachX: reach,
  reachY: reach,
  pixel: reach / 1000,
});

const parkedForAnHour = prepare([
  ...drive(3, 0, 55.7, 40),
  [30, 55.703, 37.6, 0],
  ...drive(3, 3644, 55.704, 40),
]);
const unheardForAnHour = prepare([...drive(3, 0, 55.7, 50), ...drive(3, 3620, 55.8, 50)]);
const acrossTheAntimeridian = prepare([
  [0, 66.3, 179.9],
  [160, 66.3, -179.9],
]);

test.each<[string, Row[]]>([
  ['a gap', [...drive(3, 0, 55.7, 50), ...drive(3, 3620, 55.8, 50)]],
  ['no speeds', drive(3, 0, 55.7)],
  ['no points', []],
  ['more points than one slice holds', drive(5000, 1_800_000_000, 55.7, 40.5)],
])('the samples of a track with %s are the same after crossing between threads', (_, rows) => {
  const { samples } = cleanTrack(trackPoints(historyOf(rows)));
  const packed = structuredClone(prepare(rows)).samples;
  expect(finish(unpackSamples(packed))).toStrictEqual(samples);
  for (const index of [-1, samples.length]) expect(sampleAt(packed, index)).toStrictEqual(samples.at(index));
});

describe('stops', () => {
  test('a silent parked car stands until it has to leave for its next point', () => {
    expect(parkedForAnHour.stops).toEqual([{ start: 30, stop: 3630, latitude: 55.703, longitude: 37.6 }]);
    expect(placeAt(parkedForAnHour, 3000)?.latitude).toBe(55.703);
    expect(reportedAt(parkedForAnHour.speeds, 3000)).toBe(0);
  });

  test.each([
    [170, []],
    [600, [{ start: 0, stop: 600 }]],
  ])('a fix that wanders for %i s gives the stops %j', (seconds, stops) => {
    const wander = Array.from({ length: seconds / 10 + 1 }, (_, step): Row => [
      step * 10,
      55.7 + (step % 3) / 10_000,
      37.6,
    ]);
    expect(prepare([...wander, ...drive(3, seconds + 10, 55.701)]).stops).toMatchObject(stops);
  });

  test('a car that turns up far away leaves a gap with no speed, and no stop', () => {
    expect(unheardForAnHour).toMatchObject({ stops: [], gaps: [{ start: 20, stop: 3620 }] });
    expect([10, 2000, 3625].map((time) => reportedAt(unheardForAnHour.speeds, time))).toEqual([
      50,
      undefined,
      50,
    ]);
  });
});

describe('playback', () => {
  test('the car moves evenly between points and waits at the ends', () => {
    const track = prepare(drive(3, 100, 55.7));
    expect(placeAt(track, 115)).toEqual({
      latitude: expect.closeTo(55.7015, 6),
      longitude: 37.6,
      heading: 0,
      meters: expect.closeTo(166.8, 0),
    });
    expect([0, 999].map((time) => placeAt(track, time)?.latitude)).toEqual([55.7, expect.closeTo(55.702, 6)]);
  });

  test('it takes the short way across the antimeridian', () => {
    expect(placeAt(acrossTheAntimeridian, 120)).toMatchObject({
      longitude: expect.closeTo(-179.95, 6),
      heading: expect.closeTo(90, 0),
    });
  });

  test('one point is a place with no heading, and no points are none', () => {
    expect(placeAt(prepare(drive(1, 0, 55.7)), 5)).toEqual({ latitude: 55.7, longitude: 37.6, meters: 0 });
    expect(placeAt(prepare([]), 5)).toBeUndefined();
  });

  test('a stop passes in a second, and none of the drive after it is skipped', () => {
    const { stops } = parkedForAnHour;
    expect([0, 30, 3000, 3630].map((time) => advance(time, 0.5, 10, stops))).toEqual([5, 1830, 3630, 3635]);
  });
});

describe('drawing', () => {
  test('a straight road keeps only its ends and its changes of colour', () => {
    const { line } = prepare([...drive(50, 0, 55.7, 25), ...drive(50, 500, 55.75, 70)]);
    expect(drawTrack(line, frameAt(55.75, 37.6, 0.2)).bands.slice(0, -1)).toEqual([1, 2, 3]);
  });

  test('with no reported speed the colour comes from distance and time, and arrows point ahead', () => {
    const { bands, arrows } = drawTrack(prepare(drive(50, 0, 55.7)).line, frameAt(55.72, 37.6, 0.2));
    const [, wing, , tip] = arrows.positions;
    expect(bands[0]).toBe(2);
    expect(tip).toBeGreaterThan(wing!);
  });

  test('a way that was not recorded is dotted, even from afar', () => {
    expect(drawTrack(unheardForAnHour.line, frameAt(55.75, 37.6, 2)).bands).toContain(
      DASHED_BANDS.unrecorded,
    );
    const { starts } = drawTrack(unheardForAnHour.line, frameAt(55.75, 37.6, 0.001)).line;
    expect(starts.length).toSatisfy((count: number) => count > 100 && count < 200);
  });

  test.each([180, -180])('a view at %i° shows the short segment across the antimeridian', (longitude) => {
    const { positions } = drawTrack(acrossTheAntimeridian.line, frameAt(66.3, longitude, 0.01)).line;
    expect([...positions]).toEqual([179.9, 66.3, 180.1, 66.3].map((value) => expect.closeTo(value, 6)));
  });

  test('half a million points are kept and prepared in slices, and a small detour survives drawing', () => {
    const rows = Array.from({ length: 500_000 }, (_, time): Row => [
      time * 10,
      55.7 + Math.sin(time / 200) / 10,
      37.6 + Math.cos(time / 317) / 10,
    ]);
    const top = rows.findIndex(([, latitude]) => latitude > 55.79999);
    for (let step = -4; step <= 4; step++) rows[top + step]![1] += 0.0002 * (4 - Math.abs(step));
    const work = prepareTrack(historyOf(rows));
    for (let pause = 0; pause < 500; pause++) expect(work.next().done).toBe(false);
    const { hiddenCount, line } = finish(work);
    expect(hiddenCount).toBeLessThan(2);

    const whole = drawTrack(line, frameAt(55.7, 37.6, 0.5));
    expect(whole.bands.length).toBeLessThanOrEqual(MAX_VERTICES);
    const close = drawTrack(line, frameAt(55.8008, rows[top]![2], 0.02));
    expect(Math.max(...close.line.positions)).toBeCloseTo(55.8008, 4);
  });

  test('of markers that overlap the first stays, and one out of view goes', () => {
    const places = [37.6, 37.601, 37.61, 39].map((longitude) => ({ latitude: 55.7, longitude }));
    expect(withRoom(places, frameAt(55.7, 37.6, 0.1), 24)).toEqual([places[0], places[2]]);
  });
});
