import fc from 'fast-check';
import * as t from 'io-ts';
import { expect, test } from 'vitest';
import { fromQuery, toQuery } from '#api/address';
import { getCar, listCars } from '#api/endpoints/cars';
import { sendCode } from '#api/endpoints/auth';
import { addFavorite, removeFavorite } from '#api/endpoints/favorites';
import { getTrack } from '#api/endpoints/points';
import { createHttp } from '#api/http';
import { createVault } from '#api/vault';
import { refusal } from '../support/wire';

function client(reply: () => Response | Promise<Response> = () => new Response()) {
  const vault = createVault();
  const sent: { url: string; bearer: string | null; body: unknown }[] = [];
  const fetch = async (url: string, { headers, body }: RequestInit) => {
    sent.push({ url, bearer: new Headers(headers).get('authorization'), body });
    return reply();
  };
  const http = createHttp({ fetch, baseUrl: '/api/v2', vault, onServerTime() {} });
  return { http, sent, token: vault.keep('T') };
}

test('calls go to the API base with a bearer token, unless they are public', async () => {
  const { http, sent, token } = client();
  await http(getTrack, { uuidCar: 'c', start: 1, stop: 2, keyArray: ['latitude', 'longitude'] }, { token });
  await http(getCar, { uuid: 'a/б #3?' }, { token });
  await http(removeFavorite, { uuidCar: 'c' }, { token });
  await http(sendCode, { login: 'anna' }, { token });
  const bearer = 'Bearer T';
  expect(sent).toEqual([
    {
      url: '/api/v2/cars/points/track?key_array=latitude&key_array=longitude&start=1&stop=2&uuid_car=c',
      bearer,
    },
    { url: '/api/v2/cars/a%2F%D0%B1%20%233%3F', bearer },
    { url: '/api/v2/cars/favorites?uuid_car=c', bearer },
    { url: '/api/v2/auth/send_code', bearer: null, body: '{"login":"anna"}' },
  ]);
});

test("a user's text survives a query string", () => {
  const args = { search: `O'Neil & "Сын" 100%+`, uuidArray: ['a', 'b'], c: { limit: '5' } };
  expect(fromQuery(new URLSearchParams(toQuery(args)))).toEqual(args);
});

test('a query string is written as the browser writes it', () => {
  const property = fc.property(
    fc.string({ unit: 'binary', minLength: 1 }),
    fc.string({ minLength: 1 }),
    (a, b) => {
      expect(toQuery({ b, a })).toBe(new URLSearchParams({ a, b }).toString());
    },
  );
  fc.assert(property, { seed: 2026, numRuns: 300 });
});

test('an empty body is a success', async () => {
  const { http, token } = client();
  expect(await http(addFavorite, { uuidCar: 'c' }, { token })).toMatchObject({ right: {} });
  expect(await http(listCars, {}, { token })).toMatchObject({ right: { array: [] } });
});

test('a PDF comes back as a blob', async () => {
  const { http, token } = client(
    () => new Response('%PDF', { headers: { 'content-type': 'application/pdf' } }),
  );
  const answer = await http({ ...getCar, reply: t.unknown }, { uuid: 'c' }, { token });
  expect(answer).toMatchObject({ right: expect.any(Blob) });
});

test.each([
  ['EVin', () => Response.json({ details: [{ value: 'EVin' }, { value: 'EImei' }] }, { status: 400 })],
  ['ENeverHeardOf', () => refusal('ENeverHeardOf')],
  ['EUnknown', () => Response.json({ message: 'Not Found' }, { status: 404 })],
  ['EUnknown', () => Response.json({ details: [] }, { status: 500 })],
  ['EConnection', () => new Response('{"uuid":')],
  ['EConnection', () => Response.json({ name: 'No id' })],
  ['EConnection', () => Promise.reject(new TypeError('Failed to fetch'))],
])('failure %#: the code is %s', async (code, reply) => {
  const { http, token } = client(reply);
  expect(await http(getCar, { uuid: 'c' }, { token })).toMatchObject({ left: { code } });
});

test('no token or a bad header is refused without a request', async () => {
  const { http, sent, token } = client();
  const answers = await Promise.all([
    http(listCars, {}, {}),
    http({ ...listCars, noTokenCode: 'EToken' }, {}, {}),
    http(listCars, {}, { token, headers: { 'bad name': 'x' } }),
  ]);
  const codes = ['EUnauthRequest', 'EToken', 'ERequestUserHeaders'];
  expect(answers).toMatchObject(codes.map((code) => ({ left: { code } })));
  expect(sent).toEqual([]);
});
