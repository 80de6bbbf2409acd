import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { areasToGeoJson } from '#domain/areas/files/areasToGeoJson';
import { area, at, BOW_TIE } from '../domain/areas/samples';
import { test } from './support/fixtures';
import { t } from './support/messages';
import { signIn } from './support/signIn';

test.use({ viewport: { width: 900, height: 800 } });

test('an operator previews a file, imports a part of it with a pause, and exports the same areas', async ({
  page,
}) => {
  const wanted = [
    { ...area('CIRCLE', [at(55.75, 37.45)], 800), name: 'Файл: <b>круг</b>', fillColor: '#12703f' },
    { ...area('CORRIDOR', [at(55.7, 37.4), at(55.72, 37.45)], 150), name: 'Файл: коридор' },
  ];
  const others = [
    { ...area('POLYGON', BOW_TIE), name: 'Файл: бабочка' },
    { ...area('RECTANGLE', [at(55.8, 37.4), at(55.82, 37.45)]), name: 'Файл: лишняя' },
  ];
  const dialog = page.getByRole('dialog');
  const start = (count: number) =>
    dialog.getByRole('button', { name: t('areaFiles.start', { count }) }).click();
  const choose = (content: object) =>
    dialog.locator('input[type=file]').setInputFiles({
      name: 'zones.geojson',
      mimeType: 'application/json',
      buffer: Buffer.from(JSON.stringify(content)),
    });

  await signIn(page, 'operator', `/areas?q=${encodeURIComponent('Файл:')}`);
  await page.getByRole('button', { name: t('areaFiles.import') }).click();
  await choose({ type: 'Point', coordinates: [4_187_591, 7_509_137] });
  await expect(dialog.getByRole('alert')).toContainText(t('areaFiles.refusal.meters'));

  await choose(areasToGeoJson([...wanted, ...others]));
  const crossing = t('areaFiles.crossing', { place: '55.75, 37.6' });
  await expect(dialog.getByRole('row', { name: 'бабочка' })).toContainText(crossing);
  await expect(dialog.getByRole('img', { name: crossing })).toBeVisible();
  await dialog.getByRole('checkbox', { name: 'лишняя' }).uncheck();

  await page.route(
    '**/api/v2/areas',
    async (route) => {
      await dialog.getByRole('button', { name: t('kit.cancel') }).click();
      await route.continue();
    },
    { times: 1 },
  );
  await start(2);
  await expect(
    dialog.getByText(t('batch.totals', { done: 1, exists: 0, failed: 0, unknown: 0, left: 1 })),
  ).toBeVisible();
  await start(1);
  await expect(dialog.getByRole('row', { name: t('success.AREA_CREATE_SUCCESS') })).toHaveCount(2);
  await dialog.getByRole('button', { name: t('areaFiles.finish') }).click();

  await expect(page.getByRole('row', { name: 'Файл:' })).toHaveCount(2);
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: t('areaFiles.export') }).click();
  const { features } = JSON.parse(await readFile(await (await download).path(), 'utf8'));
  expect(features).toHaveLength(2);
  expect(features).toEqual(expect.arrayContaining(areasToGeoJson(wanted).features));
});
