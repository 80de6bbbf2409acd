import fc from 'fast-check';
import { expect, test } from 'vitest';
import { distanceMeters } from '#domain/geo/position';
import { cleanTrack, type TrackSample } from '#domain/geo/track';

const SEEDED = { seed: 2026, numRuns: 300 };

const within = (min: number, max: number) => fc.double({ min, max, noNaN: true });
const wrap = (longitude: number) => ((longitude + 540) % 360) - 180;

/** At most 200 km/h, in Moscow, in the south, or across the antimeridian. */
const drives = fc
  .tuple(
    fc.constantFrom([55.75, 37.6], [-33.9, 18.4], [66.3, 179.999]),
    fc.array(fc.tuple(fc.integer({ min: 2, max: 60 }), within(-1, 1), within(-1, 1)), {
      minLength: 12,
      maxLength: 60,
    }),
  )
  .map(([[latitude, longitude], moves]) => {
    let at: TrackSample = { time: 1000, latitude, longitude };
    return moves.map(([seconds, north, east]) => {
      const degrees = seconds * 0.00035;
      return (at = {
        time: at.time + seconds,
        latitude: at.latitude + north * degrees,
        longitude: wrap(at.longitude + east * degrees),
      });
    });
  });

const FALSE_FIXES = [
  { latitude: 0, longitude: 0 },
  { latitude: NaN, longitude: 37 },
  { latitude: 91, longitude: 37 },
  { latitude: 55, longitude: Infinity },
  { latitude: 10, longitude: -70 },
  { latitude: -5, longitude: 100 },
];

test('a real drive is kept whole, in whatever order it arrives', () => {
  const shuffled = drives.chain((drive) =>
    fc.tuple(fc.constant(drive), fc.shuffledSubarray(drive, { minLength: drive.length })),
  );
  const property = fc.property(shuffled, ([drive, arrived]) => {
    expect(cleanTrack(Object.freeze([...arrived]))).toMatchObject({ samples: drive, hiddenCount: 0 });
  });
  fc.assert(property, SEEDED);
});

test('false fixes, first and last ones too, are counted and change nothing else', () => {
  const faults = fc.array(fc.tuple(fc.nat(), fc.constantFrom(-1, 1), fc.constantFrom(...FALSE_FIXES)), {
    maxLength: 8,
  });
  const property = fc.property(drives, faults, (drive, chosen) => {
    const noise = chosen.map(([index, side, fix]) => ({
      ...fix,
      time: drive[index % drive.length]!.time + side,
    }));
    expect(cleanTrack([...noise, ...drive])).toEqual({ ...cleanTrack(drive), hiddenCount: noise.length });
  });
  fc.assert(property, SEEDED);
});

test('what is kept of any samples is a drivable track, which a second cleaning leaves alone', () => {
  const sample = fc.record({
    time: fc.oneof(fc.nat(1500), fc.constant(NaN)),
    latitude: fc.oneof(
      fc.integer({ min: 5500, max: 5540 }).map((hundredths) => hundredths / 100),
      fc.double(),
    ),
    longitude: fc.oneof(fc.constant(37.6), fc.double()),
  });
  const property = fc.property(fc.array(sample, { maxLength: 80, size: 'max' }), (raw) => {
    const track = cleanTrack(raw);
    let meters = 0;
    for (const [index, to] of track.samples.entries()) {
      const from = track.samples[index - 1] ?? to;
      expect(raw).toContain(to);
      expect(to.time).toBeGreaterThanOrEqual(from.time);
      expect(distanceMeters(from, to)).toBeLessThanOrEqual((350 / 3.6) * (to.time - from.time) + 150);
      meters += distanceMeters(from, to);
    }
    expect(track).toMatchObject({ distanceMeters: meters, hiddenCount: raw.length - track.samples.length });
    expect(cleanTrack(track.samples)).toEqual({ ...track, hiddenCount: 0 });
  });
  fc.assert(property, SEEDED);
});
