import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, type Locator, type Page } from '@playwright/test';
import { CAST } from '#server/simulator/cast';
import { ROOT } from '../../scripts/lib/paths.js';
import type { Api } from './support/api';
import { test } from './support/fixtures';
import { t } from './support/messages';
import { signIn } from './support/signIn';

const TRACK_CALL = '**/cars/points/track?*';
const DRIVE = path.join(ROOT, 'test-results', 'drives', 'north.gpx');

mkdirSync(path.dirname(DRIVE), { recursive: true });
writeFileSync(DRIVE, northboundGpx());

// Without a GPU, every pixel and every shader of the map costs processor time.
test.use({
  viewport: { width: 900, height: 700 },
  actionTimeout: 60_000,
  paintsMaps: true,
  demoArgs: ['--cars', '6', '--drive', DRIVE],
});

const mapOf = (car: { uuid: string }) => `/cars/${car.uuid}/map`;
const trackPanel = (page: Page) => page.getByRole('region', { name: t('track.title'), exact: true });
const livePanel = (page: Page) => page.getByRole('region', { name: t('track.live.title') });
const figure = (page: Page, id: string) =>
  page
    .locator('dl', { hasText: t(id) })
    .getByRole('definition')
    .first();
const button = (page: Page, id: string) => page.getByRole('button', { name: t(id), exact: true });

const recordedCar = async (api: Api) =>
  (await api.get('/cars?c.limit=100')).array.find(({ name }) => name === 'north');

async function offCentre(marker: Locator, canvas: Locator) {
  const [car, map] = [(await marker.boundingBox())!, (await canvas.boundingBox())!];
  return Math.hypot(
    car.x + car.width / 2 - map.x - map.width / 2,
    car.y + car.height / 2 - map.y - map.height / 2,
  );
}

/** Counts the frames that WebGL draws, in `window.draws`. */
function countDraws(page: Page) {
  return page.addInitScript(() => {
    const gl = WebGL2RenderingContext.prototype;
    const clear = Reflect.get(gl, 'clear');
    gl.clear = function (mask) {
      Reflect.set(window, 'draws', (Reflect.get(window, 'draws') ?? 0) + 1);
      clear.call(this, mask);
    };
  });
}

function turnWebGlOff(page: Page) {
  return page.addInitScript(() => Reflect.set(HTMLCanvasElement.prototype, 'getContext', () => null));
}

/** 101 points due north, a thousandth of a degree (111.2 m) apart, and one wild fix among them. */
function northboundGpx() {
  const point = (second: number, latitude: number) =>
    `<trkpt lat="${latitude}" lon="37.6"><time>${new Date(1.7e12 + second * 1000).toISOString()}</time></trkpt>`;
  const points = Array.from({ length: 101 }, (_, step) => point(step * 10, 55.7 + step / 1000));
  points.splice(51, 0, point(505, 56));
  return `<gpx version="1.1"><trk><trkseg>${points.join('')}</trkseg></trk></gpx>`;
}

test('the map follows a moving car, and an unreachable street map gives way to the schematic', async ({
  page,
  api,
}) => {
  const asked: string[] = [];
  await page.route('https://tiles.openfreemap.org/**', (route) => {
    asked.push(route.request().url());
    return route.abort();
  });
  const car = await api('admin').car(CAST.alwaysDriving[0]);
  const now = Math.floor(Date.now() / 1000);
  await signIn(page, 'admin', `${mapOf(car)}?period=${now - 3600}-${now}`);
  await expect(figure(page, 'track.distance')).toBeVisible();
  const marker = page.getByRole('img', { name: car.name, exact: true });
  const canvas = page.getByRole('region', { name: t('track.map') });
  const placed = await marker.boundingBox();
  const coordinates = await figure(page, 'track.live.position').innerText();

  await expect(figure(page, 'track.live.position')).not.toHaveText(coordinates, { timeout: 60_000 });
  await expect.poll(() => marker.boundingBox()).not.toEqual(placed);

  await page.getByRole('radio', { name: t('track.camera.car') }).check();
  await expect.poll(() => offCentre(marker, canvas)).toBeLessThan(2);

  await button(page, 'map.style.choose').click();
  expect(asked).toEqual([]);
  await page.getByRole('menuitemradio', { name: 'OpenFreeMap' }).click();

  await expect(page.getByText(t('map.style.unreachable', { name: 'Улицы (OpenFreeMap)' }))).toBeVisible();
  await expect(page.getByText(t('map.attribution'))).toBeVisible();
  expect(asked).not.toEqual([]);
});

test('a trip is chosen, played back and exported, and its route needs the right to positions', async ({
  page,
  api,
}) => {
  const car = await recordedCar(api('admin'));
  const trips = page.getByRole('radiogroup', { name: t('car.tab.trips') });
  const scrubber = page.getByRole('slider', { name: t('track.scrubber') });
  const chart = page.getByRole('slider', { name: t('track.chart') });
  const playback = page.getByRole('region', { name: t('track.playback') });
  const playhead = page.getByRole('img', { name: t('track.playhead') });
  const draws = () => page.evaluate(() => Reflect.get(window, 'draws'));
  await countDraws(page);
  await signIn(page, 'admin', `/cars/${car.uuid}/trips?period=24h&trip=1`);
  await expect(page.getByText(t('trips.notFound'))).toBeVisible();
  await expect(page.getByRole('region', { name: t('trips.month') })).toContainText('11,1 км');
  await expect(page.getByRole('region', { name: t('trips.period') })).toContainText('1 поездка · 11,1 км');
  await expect(trips).toContainText(/11,1\sкм16\sмин40\sкм\/ч/);

  await trips.getByRole('radio').click();
  await expect(page).toHaveURL(/period=24h&trip=\d{10}$/);
  await expect(figure(page, 'track.distance')).toHaveText('11,1 км');
  await expect(page.getByRole('button', { name: t('track.end') })).toBeVisible();

  await chart.press('End');
  await expect(scrubber).toHaveValue('1000');
  await expect(playback).toContainText('11,1 км');
  await scrubber.fill('440');
  await scrubber.press('Shift+ArrowRight');
  await expect(playback).toContainText(/40\sкм\/ч.*5,6\sкм/);
  const start = Number(await chart.getAttribute('aria-valuemin'));
  await expect(chart).toHaveAttribute('aria-valuenow', String(start + 500));

  const midway = (await playhead.boundingBox())!;
  await playback.getByRole('radio', { name: '×300' }).check();
  const drawn = await draws();
  await scrubber.press('Space');
  await expect(scrubber).toHaveValue('1000');
  await expect(button(page, 'track.play')).toBeVisible();
  expect(drawn).toBeGreaterThan(0);
  // Tiles that are still arriving may draw a frame or two; the playhead's forty steps must not.
  expect((await draws()) - drawn).toBeLessThan(10);
  expect((await playhead.boundingBox())!.y).toBeLessThan(midway.y - 50);

  await button(page, 'track.follow').click();
  await expect
    .poll(() => offCentre(playhead, page.getByRole('region', { name: t('trips.map') })))
    .toBeLessThan(2);

  await button(page, 'track.export').click();
  const download = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'GPX' }).click();
  expect(readFileSync(await (await download).path(), 'utf8').match(/<trkpt /g)).toHaveLength(101);

  await signIn(page, 'viewer', `/cars/${(await api('viewer').car(CAST.alwaysDriving[0])).uuid}/trips`);
  await expect(trips.getByRole('radio').first()).toBeChecked();
  await expect(page.getByText(t('trips.noPositions'))).toBeVisible();
  await expect(trackPanel(page)).toBeHidden();
});

test('without WebGL the figures remain: of a recorded drive, a slow load, a silent car, a missing right', async ({
  page,
  api,
}) => {
  await turnWebGlOff(page);
  await signIn(page, 'admin', mapOf(await recordedCar(api('admin'))));
  await expect(page.getByText(t('map.noWebGl.title'))).toBeVisible();
  await expect(figure(page, 'track.points')).toHaveText('101');
  await expect(figure(page, 'track.distance')).toHaveText('11,1 км');
  await expect(trackPanel(page)).toContainText(t('track.hidden', { count: 1 }));
  await expect(livePanel(page)).toContainText('55.80000, 37.60000');

  await page.route(TRACK_CALL, async (route) => {
    const url = new URL(route.request().url());
    // The first page is short, and the second never comes.
    if (url.searchParams.has('c.cursor')) return;
    url.searchParams.set('c.limit', '25');
    await route.continue({ url: url.href });
  });
  await page.goto(`${mapOf(await api('admin').car(CAST.alwaysDriving[0]))}?period=7d`);
  await expect(page.getByRole('progressbar', { name: t('track.loading', { count: 25 }) })).toBeVisible();
  await button(page, 'kit.cancel').click();
  await expect(trackPanel(page)).toContainText(t('track.cancelled'));

  await page.route(TRACK_CALL, (route) => route.abort());
  await button(page, 'track.loadAgain').click();
  await expect(trackPanel(page)).toContainText(t('error.EConnection'));

  await page.unroute(TRACK_CALL);
  await button(page, 'kit.state.retry').click();
  await expect(figure(page, 'track.distance')).toHaveText(/[1-9].*км/);

  await page.goto(mapOf(await api('admin').car(CAST.neverSeen)));
  await expect(livePanel(page)).toContainText(t('track.live.none'));
  await expect(trackPanel(page)).toContainText(t('error.ECarPointNotFound'));

  const car = await api('operator').car(CAST.alwaysParked);
  await page.route(`**/api/v2/cars/${car.uuid}`, (route) =>
    route.fulfill({ json: { ...car, rights: { ...car.rights, point: false } } }),
  );
  await signIn(page, 'operator', mapOf(car));
  await expect(trackPanel(page)).toContainText(t('kit.state.forbiddenText', { right: t('right.point') }));
  await expect(figure(page, 'track.live.position')).toBeVisible();
});

test.describe('in a browser with another language and zone', () => {
  test.use({ locale: 'en-US', timezoneId: 'Europe/Berlin' });

  test('dates are typed or picked in Russian, checked, and kept in the address', async ({ page, api }) => {
    await turnWebGlOff(page);
    const dialog = page.getByRole('dialog');
    const datesButton = page.getByRole('button', { name: t('period.change', { dates: '' }) });
    const type = async (id: string, digits: string) => {
      await dialog
        .getByRole('group', { name: t(id) })
        .getByRole('spinbutton')
        .first()
        .click();
      await page.keyboard.type(digits);
    };
    await signIn(page, 'admin', `${mapOf(await api('admin').car(CAST.alwaysParked))}?period=soon`);
    await expect(page.getByRole('alert')).toHaveText(t('period.problem.unreadable'));

    await button(page, 'period.choose').click();
    await button(page, 'period.apply').click();
    await expect(dialog.getByRole('alert')).toHaveText(t('period.problem.incomplete'));
    await type('period.start', '011020250000');
    await type('period.stop', '300920250000');
    await expect(dialog.getByRole('alert')).toHaveText(t('error.EStartAfterStopOrEqual'));
    await type('period.stop', '021120250000');
    await expect(dialog.getByRole('alert')).toHaveText(t('period.problem.tooLong', { days: 31 }));
    await type('period.stop', '011120250000');
    await button(page, 'period.apply').click();
    await expect(dialog).toBeHidden();
    await page.reload();
    await expect(datesButton).toHaveText('01.10.2025, 00:00 – 01.11.2025, 00:00');

    await datesButton.click();
    await dialog.getByRole('button', { name: /вторник, 14 октября/ }).click();
    await dialog.getByRole('button', { name: /четверг, 16 октября/ }).click();
    await button(page, 'period.apply').click();
    await expect(datesButton).toHaveText('14.10.2025, 00:00 – 17.10.2025, 00:00');

    await datesButton.click();
    await dialog.getByRole('button', { name: /20 октября/ }).click();
    await button(page, 'period.apply').click();
    await expect(datesButton).toHaveText('20.10.2025, 00:00 – 21.10.2025, 00:00');

    await datesButton.click();
    await type('period.start', '19');
    await page.keyboard.press('Enter');
    await expect(datesButton).toHaveText('19.10.2025, 00:00 – 21.10.2025, 00:00');

    await datesButton.click();
    await type('period.start', '');
    await page.keyboard.press('Backspace');
    await page.keyboard.press('Backspace');
    await button(page, 'period.apply').click();
    await expect(dialog.getByRole('alert')).toHaveText(t('period.problem.incomplete'));
    await button(page, 'kit.cancel').click();

    await page.getByRole('radio', { name: t('period.preset.7d') }).check();
    await expect(page).toHaveURL(/\?period=7d$/);
    await expect(figure(page, 'track.distance')).toBeVisible();
  });
});

test('a style that the config makes the default opens with no click, and the schematic can still be chosen', async ({
  page,
  api,
}) => {
  const own = { id: 'own', name: { ru: 'Своя', en: 'Own' }, url: '/own-style.json', isDefault: true };
  await page.route('**/config.json', async (route) =>
    route.fulfill({ json: { ...(await (await route.fetch()).json()), mapStyles: [own] } }),
  );
  await page.route('**/own-style.json', (route) =>
    route.fulfill({ json: { version: 8, sources: {}, layers: [] } }),
  );
  await signIn(page, 'admin', mapOf(await api('admin').car(CAST.alwaysDriving[0])));

  await button(page, 'map.style.choose').click();
  await expect(page.getByRole('menuitemradio', { name: 'Своя' })).toBeChecked();
  await page.getByRole('menuitemradio', { checked: false }).click();
  await expect(page.getByText(t('map.attribution'))).toBeVisible();
});

test('a closed map leaves memory', async ({ page, api }) => {
  const car = await api('admin').car(CAST.alwaysDriving[0]);
  const tab = (id: string) =>
    page.getByRole('navigation', { name: t('car.tabs') }).getByRole('link', { name: t(id) });
  await signIn(page, 'admin', mapOf(car));
  // deck.gl marks the context once it draws in it.
  const first = await page.waitForFunction(() => {
    const canvas = document.querySelector('canvas');
    return canvas && 'luma' in canvas.getContext('webgl2')! && new WeakRef(canvas);
  });
  // The libraries may hold on to the latest map, so another follows.
  await tab('car.tab.rights').click();
  await tab('car.tab.map').click();
  await expect(page.getByRole('slider', { name: t('track.scrubber') })).toBeVisible();
  await tab('car.tab.rights').click();
  await expect
    .poll(() => page.requestGC().then(() => first.evaluate((held: any) => !held.deref())))
    .toBe(true);
});
