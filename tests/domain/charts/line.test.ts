import fc from 'fast-check';
import { expect, test } from 'vitest';
import { downsample, valueAt } from '#domain/charts/line';
import { fitView, panView, roundTicks, spanOf, zoomView } from '#domain/charts/view';

test('one spike among 100,000 samples is visible at every zoom', () => {
  const times = Float64Array.from({ length: 100_000 }, (_, index) => index * 15);
  const values = times.map((time) => 12 + Math.sin(time) / 10);
  const spike = { time: 61_803 * 15, value: 19 };
  values[61_803] = spike.value;
  const whole = { start: 0, stop: 1_500_000 };
  for (let view = whole; spanOf(view) > 10.01; view = fitView(zoomView(view, 0.7, spike.time), whole)) {
    const drawn = downsample({ times, values }, view, 250);
    expect(drawn).toContainEqual(spike);
    expect(drawn.length).toBeLessThanOrEqual(1002);
  }
});

test('downsampling keeps order, extremes and breaks, invents nothing, and is bounded', () => {
  const value = fc.oneof({ weight: 9, arbitrary: fc.integer() }, { weight: 1, arbitrary: fc.constant(NaN) });
  const steps = fc.array(fc.tuple(fc.integer({ min: 1, max: 20 }), value), { maxLength: 400, size: 'max' });
  const positive = (max: number) => fc.integer({ min: 1, max });
  const property = fc.property(
    steps,
    fc.nat(1000),
    positive(200),
    positive(20),
    (list, start, size, slices) => {
      let clock = 0;
      const samples = list.map(([step, value]) => ({ time: (clock += step), value }));
      const line = { times: samples.map(({ time }) => time), values: samples.map(({ value }) => value) };
      const drawn = downsample(line, { start, stop: start + size * slices }, slices);

      expect(drawn.length).toBeLessThanOrEqual(5 * slices + 2);
      expect(drawn).toEqual(samples.filter(({ time }) => drawn.some((kept) => kept.time === time)));
      for (let slice = 0; slice < slices; slice++) {
        const from = start + slice * size;
        const summarise = (all: typeof samples) => {
          const inside = all.filter(
            ({ time }) => (time > from || (!slice && time === from)) && time <= from + size,
          );
          const numbers = inside.map(({ value }) => value).filter(Number.isFinite);
          return [
            inside[0],
            inside.at(-1),
            Math.min(...numbers),
            Math.max(...numbers),
            numbers.length < inside.length,
          ];
        };
        expect(summarise(drawn)).toEqual(summarise(samples));
      }
    },
  );
  fc.assert(property, { seed: 2026, numRuns: 200 });
});

test('a line that only passes through the view is still drawn', () => {
  const drawn = downsample({ times: [0, 10, 100, 110], values: [1, 2, 3, 4] }, { start: 40, stop: 60 }, 5);
  expect(drawn.map(({ value }) => value)).toEqual([2, 3]);
});

test('the cursor reads the value in force, nothing in a gap, and a lone sample from nearby', () => {
  const line = { times: [10, 20, 20, 50, 50], values: [1, 2, NaN, 5, NaN] };
  const read = [5, 10, 19, 20, 35, 48, 52, 60].map((moment) => valueAt(line, moment, 2));
  expect(read).toEqual([undefined, 1, 1, 2, undefined, 5, 5, undefined]);
});

test('a view stays inside its period, and keeps its width at the edge', () => {
  const whole = { start: 0, stop: 1000 };
  expect(zoomView(whole, 0.5, 200)).toEqual({ start: 100, stop: 600 });
  expect(fitView(panView({ start: 100, stop: 600 }, -1), whole)).toEqual({ start: 0, stop: 500 });
  expect(fitView(zoomView(whole, 2), whole)).toEqual(whole);
  expect(fitView({ start: 500, stop: 500 }, whole)).toEqual({ start: 495, stop: 505 });
});

test.each([
  [0, 87, [0, 50, 100]],
  [12.45, 12.72, [12.4, 12.5, 12.6, 12.7, 12.8]],
  [-7, 3, [-10, -5, 0, 5]],
  [0, 0, [0, 0.5, 1]],
])('ticks for %d to %d are round', (low, high, ticks) => {
  expect(roundTicks(low, high, 4)).toEqual(ticks);
});
