import { expect } from '@playwright/test';
import { CAST } from '#server/protocols/simulator/cast';
import { button } from './support/controls';
import { test } from './support/fixtures';
import { t } from './support/messages';
import { signIn } from './support/signIn';

test('the map takes most of the window, and the list beside it is resized, hidden and kept in the address', async ({
  page,
}) => {
  const splitter = page.getByRole('separator', { name: t('fleet.panel') });
  const mapWidth = async () => (await page.locator('.maplibregl-map').boundingBox())!.width;
  const { width } = page.viewportSize()!;
  await signIn(page, 'operator', '/cars?view=map');
  await expect.poll(mapWidth).toBeGreaterThan(width / 2);

  await splitter.hover();
  await page.mouse.down();
  await page.mouse.move(width - 500, 400);
  await page.mouse.up();
  await expect.poll(mapWidth).toBeCloseTo(500, -1.5);
  await expect(page).toHaveURL(/panel=\d+/);
  await page.reload();
  await expect.poll(mapWidth).toBeCloseTo(500, -1.5);

  await splitter.press('Enter');
  await expect(page.getByRole('searchbox', { name: t('cars.search') })).toBeHidden();
  await expect.poll(mapWidth).toBeGreaterThan(width - 220);
  await splitter.dblclick();
  await expect(page.getByRole('searchbox', { name: t('cars.search') })).toBeVisible();
});

test('a car opens on where it is and what is wrong', async ({ page, api }) => {
  const car = await api('admin').car(CAST.lowFuel);
  await signIn(page, 'admin', `/cars/${car.uuid}`);
  await expect(page.locator('.maplibregl-marker')).toBeInViewport();
  await expect(page.getByText(`${t('fleet.status.fuel')}:`)).toBeInViewport();
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("a short map's controls are all within reach, and a car's card leaves the car in sight", async ({
    page,
    api,
  }) => {
    await page.setViewportSize({ width: 390, height: 667 });
    await signIn(page, 'admin', '/cars?view=map');
    for (const name of ['map.style.choose', 'map.recenter', 'fleet.map.hideAreas', 'past.open'] as const) {
      await expect(button(page, name)).toBeInViewport({ ratio: 1 });
      await button(page, name).tap({ trial: true });
    }

    const car = await api('admin').car(CAST.lowFuel);
    await page.goto(`/cars?view=map&car=${car.uuid}`);
    await expect(button(page, 'fleet.map.follow')).toBeInViewport({ ratio: 1 });
    await page.setViewportSize({ width: 390, height: 844 });
    await page.reload();
    await expect(page.locator('.maplibregl-marker')).toBeInViewport();
    const card = await page.getByRole('region', { name: car.name }).boundingBox();
    const marker = await page.locator('.maplibregl-marker').boundingBox();
    expect(marker!.y + marker!.height / 2).toBeLessThan(card!.y);
  });

  test('cars are cards with their reasons in words, and the filters are a sheet', async ({ page, api }) => {
    const car = await api('admin').car(CAST.lowFuel);
    const [group] = (await api('admin').get('/cgroups')).array;
    await signIn(page, 'admin', '/cars');
    await expect(page.getByRole('row').nth(2)).toBeInViewport({ ratio: 1 });

    await page.getByRole('searchbox').fill(car.vin);
    await expect(page.getByRole('row', { name: car.name }).getByText(t('fleet.status.fuel'))).toBeInViewport({
      ratio: 1,
    });

    await button(page, 'fleet.filters', { count: 0 }).tap();
    await page.getByRole('dialog').getByLabel(t('fleet.filter.group')).selectOption({ label: group.name });
    await expect(page).toHaveURL(new RegExp(`group=${group.uuid}`));
    await page.keyboard.press('Escape');
    await expect(button(page, 'fleet.filters', { count: 1 })).toBeVisible();
  });
});
