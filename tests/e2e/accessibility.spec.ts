import { expect, type Page, type Request } from '@playwright/test';
import messages from '../../locales/ru.json' with { type: 'json' };
import { violations } from './support/axe';
import { test } from './support/fixtures';
import { t } from './support/messages';
import { everyAddress, goInApp } from './support/routes';
import { signIn } from './support/signIn';

const WIDE = { width: 1440, height: 900 };
const PHONE = { width: 390, height: 844 };
/** A theme changes only colours, so the second one needs only the rules about them. */
const COLOUR_RULES = ['color-contrast', 'link-in-text-block'];
const NAMESPACES = new Set(Object.keys(messages).map((id) => id.split('.')[0]));

// Colours are measured at once, not halfway through a transition.
test.use({ contextOptions: { reducedMotion: 'reduce' } });

/** Gives a function that waits until the screen has its code and its data. */
function watchLoading(page: Page) {
  const pending = new Set<Request>();
  page.on('request', (request) => pending.add(request));
  page.on('requestfinished', (request) => pending.delete(request));
  page.on('requestfailed', (request) => pending.delete(request));
  const isLoading = async () =>
    (await page.getByText(t('kit.loading'), { exact: true }).count()) > 0 || pending.size > 0;
  return () => expect.poll(isLoading, { intervals: [50] }).toBe(false);
}

async function rawMessageIds(page: Page) {
  const text = await page.locator('body').ariaSnapshot();
  const dotted = text.replaceAll(/\/url: .*/g, '').match(/(?<![\w@./-])[a-z]\w*(\.\w+)+/g) ?? [];
  return dotted.filter((word) => NAMESPACES.has(word.split('.')[0]));
}

/** Tables, strips of tabs and code scroll sideways on purpose. Nothing else may, nor stick out of the screen. */
function sidewaysOverflow(): string[] {
  const meant = '[role=group]:has(> table), nav, pre, textarea, .maplibregl-map, svg';
  return [...document.querySelectorAll('body *')]
    .filter((element) => !element.closest(meant) && element.checkVisibility())
    .filter((element) => {
      const scrolls = /auto|scroll/.test(getComputedStyle(element).overflowX);
      const sticksOut = element.getBoundingClientRect().right > innerWidth + 1;
      return sticksOut || (scrolls && element.scrollWidth > element.clientWidth + 1);
    })
    .map((element) => element.outerHTML.slice(0, 120));
}

async function inspect(page: Page, name: string, loaded: () => Promise<void>) {
  await loaded();
  expect.soft(await violations(page), `${name}, light`).toEqual([]);
  expect.soft(await rawMessageIds(page), `${name}, message ids`).toEqual([]);
  await page.emulateMedia({ colorScheme: 'dark' });
  expect.soft(await violations(page, { rules: COLOUR_RULES }), `${name}, dark`).toEqual([]);
  await page.setViewportSize(PHONE);
  await expect
    .configure({ soft: true, timeout: 5000 })
    .poll(() => page.evaluate(sidewaysOverflow), `${name}, on a phone`)
    .toEqual([]);
  await page.setViewportSize(WIDE);
  await page.emulateMedia({ colorScheme: 'light' });
}

test('every route passes axe in both themes, shows no message id and fits a phone', async ({ page, api }) => {
  test.setTimeout(600_000);
  const loaded = watchLoading(page);
  await page.goto('/auth');
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  await inspect(page, '/auth', loaded);

  await signIn(page, 'admin', '/no/such/page');
  await expect(page.getByText(t('shell.connection.live'))).toBeVisible();
  await inspect(page, 'an unknown path', loaded);
  for (const { name, path } of await everyAddress(api('admin'))) {
    await goInApp(page, path);
    await inspect(page, name, loaded);
  }
});
