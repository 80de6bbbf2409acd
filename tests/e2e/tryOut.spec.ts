import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { t } from './support/messages';
import { signIn } from './support/signIn';

test('the test pages send a request and a frame, with the token for the API alone', async ({
  page,
  demo,
  api,
}) => {
  const { array } = await api('viewer').get('/cars?c.limit=1');
  await signIn(page, 'viewer', '/test');
  const send = page.getByRole('button', { name: t('tryOut.send') });
  const reply = page.getByRole('region', { name: t('tryOut.reply') });
  await send.click();
  await expect(reply.getByRole('status')).toHaveText(/200 OK.*\d мс/);
  await expect(reply).toContainText(`"vin": "${array[0].vin}"`);

  await page.getByLabel(t('tryOut.address')).fill(`${demo.url}/healthz`);
  const outside = page.waitForRequest(/healthz/);
  await send.click();
  expect(await (await outside).allHeaders()).not.toHaveProperty('authorization');
  await expect(reply).toContainText('"status": "ok"');

  await page.getByLabel(t('tryOut.headers')).fill('not a header');
  await send.click();
  await expect(page.getByText(t('error.ERequestUserHeaders'))).toBeVisible();

  await page.getByRole('link', { name: t('section.testWs') }).click();
  await page.getByRole('button', { name: t('tryOut.connect'), exact: true }).click();
  await expect(page.getByText(t('tryOut.socket.open'), { exact: true })).toBeVisible();
  await send.click();
  await expect(page.getByRole('list', { name: t('tryOut.frames') })).toContainText('{"pong":{}}');
});
