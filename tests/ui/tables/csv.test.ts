import { expect, test } from 'vitest';
import { toCsv } from '#ui/tables/csv';

test.each([
  ['ru', '\uFEFFФёдор;"a;b";c,d\r\n-12,5;;'],
  ['en', '\uFEFFФёдор,a;b,"c,d"\r\n-12.5,,'],
])('a file in %s has the separators that its Excel expects', (language, text) => {
  expect(
    toCsv(
      [
        ['Фёдор', 'a;b', 'c,d'],
        [-12.5, NaN, undefined],
      ],
      language,
    ),
  ).toBe(text);
});

test.each(['=1+1', '+7 916', '-2+3', '@SUM(A1)', '\t=1', '=1\n+1', '-1\n=2'])('%j stays text', (text) => {
  expect(toCsv([[text]], 'en')).toBe(`\uFEFF"'${text}"`);
});
