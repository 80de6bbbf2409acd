import { expect } from '@playwright/test';
import { CAST } from '#server/protocols/simulator/cast';
import { test } from './support/fixtures';
import { t } from './support/messages';
import { goInApp } from './support/routes';
import { signIn } from './support/signIn';

const count = (page, status) =>
  page
    .getByRole('group', { name: t('fleet.counts') })
    .getByRole('button', { name: t(`fleet.status.${status}`) });

test.use({ paintsMaps: true });

test('a dispatcher narrows the fleet, sorts it, and puts what is left into a group', async ({
  page,
  api,
}) => {
  const admin = api('admin');
  const [thirsty, offline, unseen] = await Promise.all(
    [CAST.lowFuel, CAST.longOffline, CAST.neverSeen].map((index) => admin.car(index)),
  );
  const group = await admin.post('/cgroups', { name: 'Проверить связь' });
  await admin.post('/cgroups/links/cars', { uuidHolder: group.uuid, uuidTarget: offline.uuid });
  const cars = page.getByRole('table').getByRole('link');
  await signIn(page, 'admin', '/cars');

  await count(page, 'attention').click();
  await count(page, 'fuel').click();
  await expect(cars.filter({ hasText: offline.name })).toHaveCount(0);
  await expect(
    page.getByRole('row').filter({ hasText: thirsty.name }).getByText(t('fleet.status.fuel')),
  ).toBeVisible();

  await count(page, 'offline').click();
  await page.getByRole('checkbox', { name: t('fleet.select', { name: unseen.name }) }).check();
  const selectAll = page.getByRole('button', { name: /^Выбрать все/ });
  const wide = page.viewportSize()!;
  await page.setViewportSize({ width: 390, height: 700 });
  await expect(selectAll).toBeInViewport();
  await page.setViewportSize(wide);
  await selectAll.click();
  await page.getByRole('button', { name: t('fleet.bulk.group') }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('checkbox', { name: 'Проверить связь' }).check();
  await dialog.getByRole('button', { name: /^Добавить \d/ }).click();
  await expect(dialog.getByRole('row').filter({ hasText: unseen.name })).toContainText(
    t('fleet.bulk.group.done'),
  );
  await expect(dialog.getByRole('row').filter({ hasText: offline.name })).toContainText(t('batch.exists'));
  await expect(dialog.getByRole('button', { name: /^Повторить/ })).toBeHidden();
  await dialog.getByRole('button', { name: t('fleet.done') }).click();

  await count(page, 'offline').click();
  await page.getByLabel(t('fleet.filter.group')).selectOption(group.uuid);
  await page.getByRole('button', { name: t('fleet.columns') }).click();
  await dialog.getByRole('checkbox', { name: t('cars.column.mileage') }).check();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: t('cars.column.mileage') }).click();
  await page.reload();
  await expect(page.getByRole('columnheader', { name: t('cars.column.mileage') })).toHaveAttribute(
    'aria-sort',
    'ascending',
  );
  await expect(cars.first()).toHaveText(offline.name);
  await expect(count(page, 'driving')).toHaveText(/ 0$/);
  await admin.delete(`/cgroups/${group.uuid}`);
});

test('the counts do not wait for what is due for service, and found rows need no reads of their own', async ({
  page,
  api,
}) => {
  const car = await api('admin').car(CAST.longOffline);
  let answer;
  const due = new Promise((resolve) => (answer = resolve));
  await page.route('**/service/due?*', (route) => due.then(() => route.continue()));
  await signIn(page, 'admin', '/cars?view=map&q=nothing-has-this');
  await expect(count(page, 'offline')).toHaveText(/ 0$/);
  await expect(count(page, 'attention')).toHaveText(/ 0\+$/);

  await page.route('**/cars/points/latest?*', (route) => route.abort());
  await page.getByRole('searchbox', { name: t('cars.search') }).fill(car.vin);
  await expect(page.getByRole('row').filter({ hasText: car.name })).toContainText(t('activity.offline'));
  await expect(count(page, 'offline')).toHaveText(/ 1$/);
  await expect(page.getByText(t('fleet.map.shown', { count: 1 }))).toBeVisible();
  const exporting = page.getByRole('button', { name: t('export.menu') });
  await expect(exporting).toBeDisabled();

  answer();
  await expect(count(page, 'attention')).toHaveText(/\d$/);
  await expect(exporting).toBeEnabled();
});

test('beside the map, focus stays with its car when the rows shift', async ({ page }) => {
  await signIn(page, 'admin', '/cars?view=map&sort=name');
  const boxes = page.getByRole('table').getByRole('checkbox');
  await expect(page.getByRole('group', { name: t('fleet.counts') })).toHaveAttribute('aria-busy', 'false');
  const [first, name] = await Promise.all([0, 10].map((at) => boxes.nth(at).getAttribute('aria-label')));
  await boxes.nth(10).focus();
  await goInApp(page, '/cars?view=map&sort=-name');
  await expect(boxes.first()).not.toHaveAttribute('aria-label', first!);
  await expect(page.getByRole('checkbox', { name: name!, exact: true })).toBeFocused();
});

test('the map finds the car inside an area, opens its card on a click, and says what it hides', async ({
  page,
  api,
}) => {
  const admin = api('admin');
  const car = await admin.car(CAST.lowFuel);
  const [{ state }] = (await admin.get(`/cars/points/latest?uuid_car_array=${car.uuid}&key_array=latitude`))
    .array;
  const centre = Object.fromEntries(state.map(({ key, value }) => [key, value.d]));
  const look = { strokeColor: '#0b5fcc', fillColor: '#0b5fcc', thickness: 2 };
  const area = await admin.post('/areas', {
    name: 'Вокруг машины',
    figureType: 'CIRCLE',
    points: [centre],
    radius: 50,
    ...look,
  });
  await signIn(page, 'admin', `/cars?area=${area.uuid}&q=${car.vin}`);
  await page.getByRole('link', { name: t('fleet.tab.map'), exact: true }).click();
  await expect(page.getByText(t('fleet.map.shown', { count: 1 }))).toBeVisible();

  const card = page.getByRole('region', { name: car.name });
  await page.getByRole('row').filter({ hasText: car.name }).getByText(car.name).click();
  await card.getByRole('button', { name: t('fleet.map.follow') }).click();
  await expect(page).toHaveURL(/follow=1/);
  const follow = card.getByRole('button', { pressed: true });
  await expect(follow).toHaveCSS('color', 'rgb(255, 255, 255)');
  await card.getByRole('button', { name: t('fleet.map.closeCard') }).click();
  // The car was centred, so that is where a click finds it.
  await page.getByRole('region', { name: t('fleet.map') }).click();
  await expect(card).toContainText(t('fleet.status.fuel'));

  await page.getByRole('searchbox', { name: t('cars.search') }).fill((await admin.car(CAST.neverSeen)).vin);
  await expect(page.getByText(t('kit.state.noMatches'))).toBeVisible();
  await admin.delete(`/areas/${area.uuid}`);

  await page.goto(`/cars?view=map&car=${car.uuid}&follow=1`);
  const scale = page.getByText(/^\d+\sк?м$/);
  await expect(page.getByRole('group', { name: t('fleet.counts') })).toHaveAttribute('aria-busy', 'false');
  await expect(scale).toHaveText(/\d\sм$/);
  await page.getByRole('button', { name: t('fleet.map.fit') }).click();
  await expect(scale).toHaveText(/\d\sкм$/);
  await expect(follow).toBeHidden();

  await signIn(page, 'viewer', '/cars?view=map');
  await expect(page.getByText(t('fleet.map.closed', { count: 3 }))).toBeVisible();
});
