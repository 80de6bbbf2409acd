import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { CAST } from '#server/protocols/simulator/cast';
import { DIST } from '../../scripts/lib/paths.js';
import { DEMO_PASSWORD, loginOf } from './support/api';
import { test } from './support/fixtures';
import { t } from './support/messages';

const SIGN_IN_BUDGET_BYTES = 150_000;
const CARS_LIST_BUDGET_BYTES = 260_000;
/** Texts of MapLibre, deck.gl and Victory that survive minification. */
const MAP_OR_CHART_CODE = /maplibregl-|deck\.gl|VictoryContainer/;

const contentOf = (file: string) => readFileSync(path.join(DIST, 'console', file));

test('the sign-in form and the cars list load little code, and none for maps or charts', async ({
  page,
  api,
}) => {
  const car = await api('admin').car(CAST.alwaysParked);
  const fetched = new Set<string>();
  page.on('request', (request) => {
    const { pathname } = new URL(request.url());
    if (/\.(js|css)$/.test(pathname)) fetched.add(pathname);
  });
  const gzippedBytes = () => [...fetched].reduce((sum, file) => sum + gzipSync(contentOf(file)).length, 0);

  // The header's tools load a second after the first rows. On a slow machine that would come before the count.
  await page.addInitScript(`{
    const set = setTimeout;
    window.setTimeout = (work, ms, ...rest) => set(work, ms === 1000 ? 60_000 : ms, ...rest);
  }`);
  await page.goto('/');
  await page.getByLabel(t('auth.login')).fill(loginOf('operator'));
  await page.getByLabel(t('auth.password'), { exact: true }).fill(DEMO_PASSWORD);
  const toSignIn = gzippedBytes();

  await page.keyboard.press('Enter');
  await expect(page.getByRole('link', { name: car.name })).toBeVisible();
  await expect(page.getByText(t('shell.connection.live'))).toBeVisible();
  await expect(page.locator('[data-place=area], [data-place=address]').first()).toBeVisible();
  const toCarsList = gzippedBytes();
  process.stdout.write(`Gzipped JS and CSS: ${toSignIn} bytes to sign-in, ${toCarsList} to the cars list\n`);

  const [script = ''] = [...fetched].filter((file) => file.endsWith('.js'));
  const served = await page.request.get(script, { headers: { 'accept-encoding': 'br' } });
  expect(Number(served.headers()['content-length'])).toBe(contentOf(`${script}.br`).length);
  expect(await served.text()).toBe(contentOf(script).toString());

  expect(toSignIn).toBeGreaterThan(0);
  expect(toSignIn).toBeLessThanOrEqual(SIGN_IN_BUDGET_BYTES);
  expect(toCarsList).toBeLessThanOrEqual(CARS_LIST_BUDGET_BYTES);
  expect([...fetched].filter((file) => MAP_OR_CHART_CODE.test(contentOf(file).toString()))).toEqual([]);
});
