import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { t } from '../tests/e2e/support/messages';
import { signIn } from '../tests/e2e/support/signIn';
import { findLongDrive, type LongDrive } from './longDrive';
import type { Run } from './scenario';
import { until } from './until';

/** Waiting costs the page CPU too, so it looks seldom and cheaply. */
const POLLING_MS = 200;
const QUIET_MS = 500;
const QUIET_BUSY_PERCENT = 5;

/** Moves within the console as a link does. */
const go = (page: Page, address: string): Promise<void> =>
  page.evaluate((to) => history.pushState(null, '', to), address);

/** Until the main thread has been all but idle twice running: a software GPU leaves pauses between frames. */
export async function untilQuiet({ meter, page }: Run): Promise<void> {
  for (let quiet = 0; quiet < 2;) {
    const { busy } = await meter.time(async () => {
      await page.evaluate(() => new Promise(requestAnimationFrame));
      await sleep(QUIET_MS);
    });
    quiet = busy < QUIET_BUSY_PERCENT ? quiet + 1 : 0;
  }
}

/** Opens the car on a tab with no map and no chart. */
export async function openLongDrive(run: Run): Promise<LongDrive> {
  const drive = await findLongDrive(run.origin);
  await signIn(run.page, 'admin', `${drive.path}/rights`);
  await run.page.waitForSelector('header [aria-live]', { state: 'attached' });
  await untilQuiet(run);
  return drive;
}

/** Ends when the summary counts exactly these points, and the map has its markers and the speed chart its line. */
export async function showTrack(page: Page, { path, periodOf }: LongDrive, points: number): Promise<void> {
  await go(page, `${path}/map?period=${periodOf(points)}`);
  await until(
    page,
    ([summary, playback, count]) =>
      document
        .querySelector(`section[aria-label="${summary}"]`)
        ?.textContent.replace(/\s/g, '')
        .endsWith(count) &&
      document.querySelector(`section[aria-label="${playback}"] [role=slider]`) &&
      document.querySelectorAll('.maplibregl-marker').length > 1,
    [t('track.title'), t('track.playback'), `${t('track.points')}${points}`] as const,
    POLLING_MS,
  );
}

/** The tab's default parameters, of which speed has a sample in every point. */
export async function showChart(page: Page, { path, periodOf }: LongDrive, points: number): Promise<void> {
  await go(page, `${path}/history?period=${periodOf(points)}`);
  await until(
    page,
    (zoomIn) =>
      !document.querySelector('.maplibregl-map') &&
      document.querySelector(`[aria-label="${zoomIn}"]`) &&
      document.querySelector('main path[role=presentation]'),
    t('chart.zoomIn'),
    POLLING_MS,
  );
}
