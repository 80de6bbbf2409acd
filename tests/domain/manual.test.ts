import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { chaptersOf, findChapters } from '#domain/manual';
import config from '../../public/config.json';

const TEXT =
  '# Title\r\nFirst words\r\n## Шины {#tyres}\r\nЧетыре колёса\r\n```\r\n## code\r\n```\r\n## Масло {#tyres}\r\n5 л';

test('a manual is cut at its headings, and every chapter has an anchor of its own', () => {
  expect(chaptersOf(TEXT).map(({ anchor, title }) => [anchor, title])).toEqual([
    ['0', ''],
    ['tyres', 'Шины'],
    ['2', 'Масло'],
  ]);
});

test.each([
  ['КОЛЕСА шины', ['Шины']],
  ['шины масло', []],
  ['', ['', 'Шины', 'Масло']],
])('the search %j finds %j', (search, titles) => {
  expect(findChapters(chaptersOf(TEXT), search).map(({ title }) => title)).toEqual(titles);
});

test.each(config.manuals)('links into the $id manual work in both languages', ({ url }) => {
  const [ru, en] = [url.ru, url.en].map((file) => readFileSync(`public/${file}`, 'utf8'));
  const anchors = chaptersOf(ru).map(({ anchor }) => anchor);
  expect(chaptersOf(en).map(({ anchor }) => anchor)).toEqual(anchors);
  const linked = [...(ru + en).matchAll(/\]\(#(.+?)\)/g)].map(([, anchor]) => anchor);
  expect(anchors).toEqual(expect.arrayContaining(linked));
});
