import { expect, type Page, type Route } from '@playwright/test';
import { DEMO_PASSWORD, loginOf } from './support/api';
import { test } from './support/fixtures';
import { t } from './support/messages';
import { codeOf, FAULTS, faultyNetwork, type Network } from './support/network';
import { everyAddress, goInApp } from './support/routes';
import { pressRetry, settledScreen } from './support/screen';
import { signIn } from './support/signIn';
import { skipWaits } from './support/timers';

interface FormCase {
  /** The name of its address. */
  at: string;
  /** The message on the button that opens its dialog. */
  opener?: string;
  /** By the name of the field. */
  typed?: Record<string, string>;
  /** Finds one thing in its picker. */
  picked?: string;
}

const FORMS: FormCase[] = [
  { at: '/cars/:item/edit', typed: { name: 'Сенат №1', description: 'После ремонта' } },
  { at: '/cars/:item/ecus/SDM', opener: 'sdm.param.add', typed: { number: '801', value: 'on' } },
  { at: '/areas/:item', typed: { name: 'Южный гараж' } },
  { at: '/certificates/:item', typed: { description: 'Перевыпущен' } },
  { at: '/cars-groups', opener: 'groups.create', typed: { name: 'Курьеры' } },
  { at: '/cars-groups/:item/cars', opener: 'groups.edit', typed: { description: 'Только днём' } },
  { at: '/users-groups/:item/cars', opener: 'links.add.userGroupCar.holder', picked: 'Гранит' },
  { at: '/users/:item/info', typed: { lastName: 'Ёлкина' } },
  { at: '/users/:item/pwd', typed: { password: 'Пароль2026', repeat: 'Пароль2026' } },
];
const SEARCHES = ['/cars', '/areas', '/users', '/certificates', '/cars-groups'];

const saying = (fault) => ({ hit: true, text: expect.stringContaining(t(`error.${codeOf(fault)}`)) });

/** Sends the open form under each fault, and then once more on a sound network. */
async function submitThroughFaults(page: Page, network: Network, { typed = {}, picked }: Partial<FormCase>) {
  const form = page
    .locator('form')
    .filter({ has: page.locator(picked ? '[type=search]' : `[name="${Object.keys(typed)[0]}"]`) })
    .last();
  const fields = Object.entries(typed).map(([name, value]) => ({
    field: form.locator(`[name="${name}"]`),
    value,
  }));
  if (picked) fields.push({ field: form.getByRole('searchbox'), value: picked });
  const submit = () => form.evaluate((element: HTMLFormElement) => element.requestSubmit());
  const failure = page.locator('[data-failure]');

  for (const { field, value } of fields) await field.fill(value);
  if (picked) await form.getByRole('checkbox', { name: picked }).check();
  for (const fault of FAULTS) {
    await network.set(fault);
    await submit();
    await test.step(fault, () => settledScreen(page, network, saying(fault)));
    await expect(failure).toBeVisible();
    for (const { field, value } of fields) await expect(field).toHaveValue(value);
  }

  await network.set();
  const written = page.waitForResponse((reply) => reply.request().method() !== 'GET' && reply.ok());
  await submit();
  await written;
  await expect(failure).toBeHidden();
}

/** From a screen that fails with 500, through every fault, to a sound network and a screen that shows `text`. */
async function retryThroughFaults(page: Page, network: Network, text = '') {
  await settledScreen(page, network, saying('500'));
  for (const fault of FAULTS) {
    await network.set(fault);
    await pressRetry(page);
    await test.step(fault, () => settledScreen(page, network, { ...saying(fault), offersRetry: true }));
  }
  await network.set();
  await pressRetry(page);
  await settledScreen(page, network, { offersRetry: false, text: expect.stringContaining(text) });
}

test('forms and searches keep what was typed through each fault, and work once it ends', async ({
  page,
  api,
  startDemo,
}) => {
  test.setTimeout(300_000);
  const demo = await startDemo(['--cars', '4']);
  const paths = new Map((await everyAddress(api('admin', demo))).map(({ name, path }) => [name, path]));
  const network = await faultyNetwork(page);

  await page.goto(demo.url);
  await test.step('sign-in', () =>
    submitThroughFaults(page, network, { typed: { login: loginOf('admin'), password: DEMO_PASSWORD } }));
  await expect(page.getByRole('table')).toBeVisible();

  for (const { at, opener, ...input } of FORMS) {
    await test.step(at, async () => {
      await network.set();
      await goInApp(page, paths.get(at)!);
      await settledScreen(page, network);
      if (opener) await page.getByRole('button', { name: t(opener), exact: true }).click();
      await submitThroughFaults(page, network, input);
      await settledScreen(page, network, { offersRetry: false });
      await expect(page.getByRole('dialog')).toBeHidden();
    });
  }

  await test.step('a file of cars', async () => {
    await goInApp(page, '/cars/import');
    await settledScreen(page, network);
    await network.set('500');
    const buffer = Buffer.from(
      'name,vin,imei,platform,carType\nСенат №2,XFAULTS0000000001,354178036850010,UMP15,SUV',
    );
    await page.locator('[type=file]').setInputFiles({ name: 'cars.csv', mimeType: 'text/csv', buffer });
    await retryThroughFaults(page, network, 'Сенат №2');
  });

  for (const path of SEARCHES) {
    await test.step(`search in ${path}`, async () => {
      const search = page.getByRole('main').getByRole('searchbox');
      await network.set('500');
      await goInApp(page, path);
      await settledScreen(page, network, saying('500'));
      await search.fill('нет такого');
      await retryThroughFaults(page, network, t('kit.state.noMatches'));
      await expect(search).toHaveValue('нет такого');
    });
  }
});

test('a console that opens during a fault, or whose code never comes, offers a way on', async ({ page }) => {
  const network = await faultyNetwork(page);
  await network.set('500');
  await signIn(page, 'admin', '/nowhere');
  await retryThroughFaults(page, network);
  await expect(page.getByText(t('shell.connection.live'))).toBeVisible();

  const held: Route[] = [];
  await page.route('**/assets/*.js', (route) => void held.push(route));
  await goInApp(page, '/users');
  await expect(page.getByText(t('kit.loading'))).toBeAttached();
  await skipWaits(page, true);
  await expect(page.getByRole('button', { name: t('app.reload') })).toBeVisible();
  await page.route('**/assets/*.js', (route) => route.continue());
  await Promise.all(held.map((route) => route.continue()));
  await expect(page.getByRole('table')).toBeVisible();
});
