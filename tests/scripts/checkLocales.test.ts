import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

function check(files) {
  const folder = mkdtempSync(path.join(tmpdir(), 'locales-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, messages] of Object.entries(files)) {
    writeFileSync(path.join(folder, `${name}.json`), JSON.stringify(messages));
  }
  return spawnSync(process.execPath, ['--import', 'tsx', 'scripts/checkLocales.ts', folder], {
    encoding: 'utf8',
  });
}

const CARS_EN = '{n, plural, one {# car} other {# cars}}';
const CARS_RU = '{n, plural, one {# машина} few {# машины} many {# машин} other {# машины}}';

test('passes locales that agree', () => {
  const result = check({ ru: { 'a.b': 'Да', n: CARS_RU }, en: { 'a.b': 'Yes', n: CARS_EN } });
  expect(result).toMatchObject({ status: 0, stderr: '' });
});

test.each([
  ['an id missing in English', { ru: { 'a.b': 'Да' }, en: {} }, /missing[^]*a\.b/i],
  ['an id missing in Russian', { ru: {}, en: { 'a.b': 'Yes' } }, /extra[^]*a\.b/i],
  ['invalid ICU', { ru: { 'a.b': 'Да {' }, en: { 'a.b': 'Yes' } }, /ru: a\.b is not valid ICU/],
  ['differing placeholders', { ru: { 'a.b': '{name}' }, en: { 'a.b': '{user}' } }, /a\.b[^]*variable/i],
  [
    'a nested Russian plural without all its forms',
    { ru: { n: `{g, select, other {${CARS_EN}}}` }, en: { n: `{g, select, other {${CARS_EN}}}` } },
    /ru: n lacks the plural form "few"\nru: n lacks the plural form "many"/,
  ],
  ['Cyrillic in English', { ru: { 'a.b': 'Да' }, en: { 'a.b': 'Yеs' } }, /en: a\.b contains Cyrillic/],
  ['an empty message', { ru: { a: '' }, en: { a: 'Yes' } }, /ru\.json: a has no text/],
])('fails on %s', (_, files, complaint) => {
  const { status, stderr } = check(files);
  expect(stderr).toMatch(complaint);
  expect(status).toBe(1);
});
