import { expect, test } from 'vitest';
import { formatLogDetails, parseLogDetails } from '#domain/logs';

test.each([
  ['note=a=b; url=x', { note: 'a=b', url: 'x' }],
  ['', {}],
  ['attr=; note=one; two', { attr: '', note: 'one; two' }],
  ['plain text; a=1', { '': 'plain text', a: '1' }],
  ['a=1; a=2', { a: '1, 2' }],
  ['note=two\nlines', { note: 'two\nlines' }],
  ['__proto__=x', JSON.parse('{"__proto__":"x"}')],
])('%j is read as %j', (details, pairs) => {
  expect(parseLogDetails(details)).toEqual(pairs);
});

test("a user's text cannot pass for another pair", () => {
  expect(parseLogDetails(formatLogDetails({ name: 'x; role=admin' }))).toEqual({ name: 'x, role=admin' });
});
