import { expect, test } from 'vitest';
import { isUnder, readHeaders, resolveAddress, sendRaw } from '#api/rawRequest';

const API = 'https://fleet.test/api/v2';

test.each([
  ['/cars', '', `${API}/cars`],
  [' cars?vin=X ', 'key_array=a\n\nkey_array=b=c&d', `${API}/cars?vin=X&key_array=a&key_array=b%3Dc%26d`],
  ['http://other.test/x', '', 'http://other.test/x'],
  ['//other.test/x', '', `${API}//other.test/x`],
  ['file:///etc/hosts', '', undefined],
  ['wss://fleet.test/events', '', undefined],
  ['https://', '', undefined],
])('the address %j with the parameters %j is %s', (address, params, expected) => {
  expect(resolveAddress(address, API, params)).toBe(expected);
});

test.each([
  ['/cars', true],
  ['', true],
  ['/../../healthz', false],
  ['/%2e%2e/x', false],
  ['/..%2f..%2fx', false],
  ['https://fleet.test/api/v20/cars', false],
  ['http://fleet.test/api/v2/cars', false],
  ['https://fleet.test.other.test/api/v2/cars', false],
  ['https://fleet.test@other.test/api/v2/cars', false],
])('%j may be given the token: %s', (address, expected) => {
  expect(isUnder(resolveAddress(address, API)!, API)).toBe(expected);
});

test('headers are lines of a name and a value', () => {
  expect([...readHeaders('X-Time: 12:00\r\n\r\nAccept:text/plain')!]).toEqual([
    ['accept', 'text/plain'],
    ['x-time', '12:00'],
  ]);
});

test.each(['no colon', 'Two words: x', 'X-Name: Фёдор', ': x'])(
  'the header %j stops the request',
  async (headers) => {
    const sent: string[] = [];
    const fetch = async (url) => (sent.push(url), new Response());
    const outcome = await sendRaw(
      fetch,
      { method: 'GET', url: API, headers },
      { signal: new AbortController().signal },
    );
    expect(outcome).toMatchObject({ failure: { code: 'ERequestUserHeaders' } });
    expect(sent).toEqual([]);
  },
);
