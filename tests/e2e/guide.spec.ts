import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { t } from './support/messages';
import { signIn } from './support/signIn';

test('the guide opens at a linked chapter, searches, and follows the language', async ({ page }) => {
  await signIn(page, 'viewer', '/guide?manual=car&chapter=battery');
  await expect(page.getByRole('heading', { name: 'Аккумулятор' })).toBeInViewport();
  await expect(page.getByText(t('guide.sample'))).toBeAttached();

  await page.getByRole('searchbox').fill('манометр');
  await expect(page.getByRole('article').getByRole('heading')).toHaveText(['Шины']);

  await page.getByRole('link', { name: 'Мультимедиа' }).click();
  await page.getByRole('link', { name: 'подключить заново' }).click();
  await expect(page).toHaveURL(/manual=multimedia&chapter=pairing/);
  await page.getByText('EN', { exact: true }).click();
  await expect(page.getByRole('heading', { name: 'Pairing a phone' })).toBeInViewport();
});
