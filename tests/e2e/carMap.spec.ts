import { mkdirSync, writeFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { CAST } from '#server/simulator/cast';
import { test } from './support/fixtures';
import { t } from './support/messages';
import { signIn } from './support/signIn';

const TRACK_CALL = '**/cars/points/track?*';

// Without a GPU, every pixel and every shader of the map costs processor time.
test.use({ viewport: { width: 900, height: 700 }, actionTimeout: 60_000 });

const mapOf = (car: { uuid: string }) => `/cars/${car.uuid}/map`;
const trackPanel = (page: Page) => page.getByRole('region', { name: t('track.title'), exact: true });
const livePanel = (page: Page) => page.getByRole('region', { name: t('track.live.title') });
const figure = (page: Page, id: string) =>
  page
    .locator('dl', { hasText: t(id) })
    .getByRole('definition')
    .first();
const button = (page: Page, id: string) => page.getByRole('button', { name: t(id), exact: true });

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

test('the marker moves with the car, and the map can follow it', async ({ page, api }) => {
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
  await expect
    .poll(async () => {
      const [car, map] = [(await marker.boundingBox())!, (await canvas.boundingBox())!];
      return Math.hypot(
        car.x + car.width / 2 - map.x - map.width / 2,
        car.y + car.height / 2 - map.y - map.height / 2,
      );
    })
    .toBeLessThan(2);
});

test('a recorded drive shows its points and distance, even without WebGL', async ({
  page,
  api,
  startDemo,
}, info) => {
  mkdirSync(info.outputDir, { recursive: true });
  writeFileSync(info.outputPath('north.gpx'), northboundGpx());
  const server = await startDemo(['--cars', '1', '--drive', info.outputPath('north.gpx')]);
  const { array } = await api('admin', server).get('/cars?c.limit=10');
  await turnWebGlOff(page);
  await signIn(page, 'admin', server.url + mapOf(array.find(({ name }) => name === 'north')));

  await expect(page.getByText(t('map.noWebGl.title'))).toBeVisible();
  await expect(figure(page, 'track.points')).toHaveText('101');
  await expect(figure(page, 'track.distance')).toHaveText('11,1 км');
  await expect(trackPanel(page)).toContainText(t('track.hidden', { count: 1 }));
  await expect(livePanel(page)).toContainText('55.80000, 37.60000');
});

test('an unreachable street map gives way to the schematic', async ({ page, api }) => {
  const asked: string[] = [];
  await page.route('https://tiles.openfreemap.org/**', (route) => {
    asked.push(route.request().url());
    return route.abort();
  });
  await signIn(page, 'admin', mapOf(await api('admin').car(CAST.alwaysParked)));
  await button(page, 'map.style.choose').click();
  expect(asked).toEqual([]);
  await page.getByRole('menuitemradio', { name: 'OpenFreeMap' }).click();

  await expect(page.getByText(t('map.style.unreachable', { name: 'Улицы (OpenFreeMap)' }))).toBeVisible();
  await expect(page.getByText(t('map.attribution'))).toBeVisible();
  expect(asked).not.toEqual([]);
});

test.describe('beside the map', () => {
  test.beforeEach(({ page }) => turnWebGlOff(page));

  test('a long track shows progress, and can be cancelled and retried', async ({ page, api }) => {
    await page.route(TRACK_CALL, async (route) => {
      const url = new URL(route.request().url());
      // The first page is short, and the second never comes.
      if (url.searchParams.has('c.cursor')) return;
      url.searchParams.set('c.limit', '25');
      await route.continue({ url: url.href });
    });
    await signIn(page, 'admin', `${mapOf(await api('admin').car(CAST.alwaysDriving[0]))}?period=7d`);
    await expect(page.getByRole('progressbar', { name: t('track.loading', { count: 25 }) })).toBeVisible();
    await button(page, 'kit.cancel').click();
    await expect(trackPanel(page)).toContainText(t('track.cancelled'));

    await page.route(TRACK_CALL, (route) => route.abort());
    await button(page, 'track.loadAgain').click();
    await expect(trackPanel(page)).toContainText(t('error.EConnection'));

    await page.unroute(TRACK_CALL);
    await button(page, 'kit.state.retry').click();
    await expect(figure(page, 'track.distance')).toHaveText(/[1-9].*км/);
  });

  test('a car that was never seen has no position and no track', async ({ page, api }) => {
    await signIn(page, 'admin', mapOf(await api('admin').car(CAST.neverSeen)));
    await expect(livePanel(page)).toContainText(t('track.live.none'));
    await expect(trackPanel(page)).toContainText(t('error.ECarPointNotFound'));
  });

  test('without the right to history the position shows and the track names the right', async ({
    page,
    api,
  }) => {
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
});
