import { expect, test, vi } from 'vitest';
import { exchangeOver, type Fetch } from '#api/exchange';
import { getHistoryPage } from '#api/historyPage';
import { relayedReads, serveRead } from '#api/readRelay';
import { createHttp } from '#api/http';
import { createVault } from '#api/vault';
import { refusal } from '../support/wire';

const DATE = 'Mon, 02 Mar 2026 12:00:00 GMT';
const ARGS = { uuidCar: 'car', start: 1, stop: 9, keyArray: ['speed'] };

async function ask(isOverChannel: boolean, fetch: Fetch, signal?: AbortSignal) {
  const vault = createVault();
  const times: number[] = [];
  const http = createHttp({
    fetch,
    baseUrl: 'http://127.0.0.1',
    vault,
    onServerTime: (ms) => times.push(ms),
  });
  const exchange = isOverChannel
    ? relayedReads((request) => void serveRead(request, exchangeOver(fetch)))
    : undefined;
  const answer = await http(getHistoryPage, ARGS, { token: vault.keep('token'), exchange, signal });
  return { answer, times };
}

const state = [
  { key: 'speed', value: { d: '1.5' }, valid: true, updateAt: { seconds: '2' } },
  { key: 'speed', value: { d: 'NaN' }, valid: true, updateAt: '1970-01-01T00:00:03Z' },
];
const POINTS = { array: [{ car: { uuid: 'car' }, state }, 'unreadable'], c: { stop: '3', isAfter: true } };
const column = { key: 'speed', times: Float64Array.of(2, 3), values: Float64Array.of(1.5, NaN) };

test.each([
  ['points', () => Response.json(POINTS), { right: { array: [column], size: 1, skipped: 1, c: POINTS.c } }],
  ['only unreadable rows', () => Response.json({ array: [1, 2] }), { right: { size: 0, skipped: 2 } }],
  ['no points', () => refusal('ECarPointNotFound', 404), { right: { array: [], size: 0 } }],
  ['an expired token', () => refusal('ETokenExpired', 401), { left: { code: 'ETokenExpired' } }],
  ['a page of HTML', () => new Response('<html>'), { left: { code: 'EConnection' } }],
  ['no list', () => Response.json({ array: 5 }), { left: { code: 'EConnection' } }],
])('a reply with %s reads the same on either thread', async (_, reply, expected) => {
  async function fetch(_url: string, { headers }: RequestInit) {
    const response =
      new Headers(headers).get('authorization') === 'Bearer token' ? reply() : refusal('EToken');
    response.headers.set('date', DATE);
    return response;
  }
  const there = await ask(true, fetch);
  expect(there).toMatchObject({ answer: expected, times: [Date.parse(DATE)] });
  expect(there).toEqual(await ask(false, fetch));
});

test('an abort reaches the request on the other thread', async () => {
  const aborting = new AbortController();
  const fetch = vi.fn<Fetch>(() => new Promise(() => {}));
  const asked = ask(true, fetch, aborting.signal);
  aborting.abort();
  expect((await asked).answer).toMatchObject({ left: { code: 'EConnection' } });
  await expect.poll(() => fetch.mock.calls[0]?.[1].signal?.aborted).toBe(true);
});
