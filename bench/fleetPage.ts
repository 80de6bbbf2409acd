import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { signIn } from '../tests/e2e/support/signIn';
import type { Run } from './scenario';
import { until } from './until';

export const WINDOW_MS = 10_000;
const PAN_MS = 3000;
/** A map that has asked for no frame for so long has settled. */
const SETTLED_MS = 300;
/** With fewer of the updates, a figure would describe a lighter load than its name says. */
const LEAST_SHARE_OF_UPDATES = 0.9;

declare global {
  interface Window {
    probe: { messages: number; frames: number; lastFrameAt: number };
  }
}

export const fleetOf = (cars: number, rate: number): string[] => ['--cars', `${cars}`, '--rate', `${rate}`];

/** Signs in, and makes each page count its animation frames, and the live points that reach its main thread. */
export async function prepare(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const probe = (window.probe = { messages: 0, frames: 0, lastFrameAt: 0 });
    window.MessageChannel = class extends MessageChannel {
      constructor() {
        super();
        this.port1.addEventListener(
          'message',
          ({ data }) => (probe.messages += data?.points?.cars.length ?? 0),
        );
      }
    };
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (callback) =>
      request((time) => {
        if (time !== probe.lastFrameAt) probe.frames += 1;
        probe.lastFrameAt = time;
        callback(time);
      });
  });
  await signIn(page, 'admin', '/healthz');
}

/** Makes each later page stamp the moment after the frame that paints its first rows. */
export async function stampFirstRows(page: Page): Promise<void> {
  await page.addInitScript(() =>
    new MutationObserver((_, observer) => {
      if (!document.querySelector('tbody tr[aria-rowindex]')) return;
      observer.disconnect();
      // oxlint-disable-next-line no-console -- it prints nothing, and has the browser report its CPU time
      requestAnimationFrame(() => setTimeout(() => console.timeStamp('rows')));
    }).observe(document, { childList: true, subtree: true }),
  );
}

export async function untilCounted(page: Page, cars: number): Promise<void> {
  await until(
    page,
    (total) => {
      const counts = [...document.querySelectorAll('[role=group][aria-busy=false] strong')].slice(0, 3);
      return counts.reduce((sum, count) => sum + Number(count.textContent.replace(/\D/g, '')), 0) === total;
    },
    cars,
  );
}

export async function openMap(page: Page, cars: number): Promise<void> {
  await page.goto('/cars?view=map', { waitUntil: 'commit' });
  await untilCounted(page, cars);
  await until(
    page,
    (quietMs) =>
      document.querySelectorAll('.maplibregl-map canvas').length === 2 &&
      performance.now() - window.probe.lastFrameAt > quietMs,
    SETTLED_MS,
  );
}

/** Lets live data flow, and fails unless the updates arrived and moved the cars on the map. */
export async function watchLive(
  { page, meter }: Run,
  rate: number,
  durationMs = WINDOW_MS,
): Promise<{ busy: number; arrived: number }> {
  const picture = (): Promise<string> =>
    page.evaluate(() => [...document.querySelectorAll('canvas')].at(-1)?.toDataURL() ?? '');
  const messages = (): Promise<number> => page.evaluate(() => window.probe.messages);
  const pictureBefore = await picture();
  const before = await messages();
  const { busy, wallMs } = await meter.time(() => sleep(durationMs));
  const arrived = ((await messages()) - before) / (wallMs / 1000);
  if (arrived < rate * LEAST_SHARE_OF_UPDATES)
    throw new Error(
      `Only ${Math.round(arrived)} of ${rate} updates a second arrived, at ${Math.round(busy)}% busy`,
    );
  if ((await picture()) === pictureBefore) throw new Error('The cars on the map did not move');
  return { busy, arrived };
}

/** Frames a second while the map is dragged. */
export async function panRate(page: Page): Promise<number> {
  const box = await page.locator('.maplibregl-canvas').boundingBox();
  if (!box) throw new Error('There is no map');
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  const before = await page.evaluate(() => window.probe.frames);
  const startedAt = performance.now();
  for (let step = 1; performance.now() - startedAt < PAN_MS; step++)
    await page.mouse.move(x + 100 * Math.sin(step / 10), y);
  const frames = (await page.evaluate(() => window.probe.frames)) - before;
  const seconds = (performance.now() - startedAt) / 1000;
  await page.mouse.up();
  return frames / seconds;
}
