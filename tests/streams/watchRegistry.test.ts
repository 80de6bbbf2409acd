import { expect, test } from 'vitest';
import { createWatchRegistry } from '#streams/watchRegistry';
import { createSimulatedClock } from '../support/clock';

function registryWithLog() {
  const clock = createSimulatedClock(0);
  const frames: unknown[] = [];
  const reads: string[] = [];
  const registry = createWatchRegistry({
    clock,
    send: (frame) => frames.push(frame),
    readLatest: (cars) => reads.push(...cars),
  });
  async function news() {
    await clock.advance(1000);
    return { frames: frames.splice(0), reads: reads.splice(0) };
  }
  return { ...registry, news };
}

const add = (carArray: string[], keyArray: string[]) => ({ addSubArray: [{ carArray, keyArray }] });
const drop = (carArray: string[]) => ({ unsSubArray: [{ carArray }] });

test('scrolling sends only the rows that came and went', async () => {
  const { watch, news } = registryWithLog();
  const unwatch = watch(['a', 'b'], ['speed']);
  expect(await news()).toEqual({ frames: [add(['a', 'b'], ['speed'])], reads: ['a', 'b'] });
  unwatch();
  watch(['b', 'c'], ['speed']);
  expect(await news()).toEqual({ frames: [drop(['a']), add(['c'], ['speed'])], reads: ['c'] });
});

test('a second view changes the subscription only if it needs more', async () => {
  const { watch, news } = registryWithLog();
  watch(['a'], ['speed']);
  await news();
  const closeTwin = watch(['a'], ['speed']);
  expect(await news()).toEqual({ frames: [], reads: [] });
  const closePage = watch(['a'], []);
  expect(await news()).toEqual({ frames: [add(['a'], [])], reads: ['a'] });
  closeTwin();
  closePage();
  expect(await news()).toEqual({ frames: [drop(['a']), add(['a'], ['speed'])], reads: [] });
});

test('a new connection gets everything again, in frames under 64 kB', async () => {
  const { watch, renew, news } = registryWithLog();
  const cars = Array.from({ length: 5000 }, (_, n) => String(n).padStart(36, '0'));
  watch(cars, ['speed']);
  const first = await news();
  renew();
  expect(await news()).toEqual({ frames: first.frames, reads: cars });
  expect(Math.max(...first.frames.map((frame) => JSON.stringify(frame).length))).toBeLessThan(64_000);
});
