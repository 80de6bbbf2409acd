import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { getLatestPoints } from '#api/endpoints/points';
import { getCompactFleetPage, getFleetPage } from '#api/fleetPage';
import { getCompactHistoryPage, getHistoryPage } from '#api/historyPage';
import { type RawClient, startTestServer, type TestServer } from '../support/server';
import { now } from './helpers';

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.stop());

describe.each(['admin', 'viewer'] as const)(
  'for the %s, columns hold what the plain reply holds',
  (account) => {
    let client: RawClient;
    let cars: { uuid: string }[];
    const read = async ({ path, reply }, query: string) =>
      // Only a list of rows counts those that it could not read.
      ({ skipped: 0, ...reply.decode((await client.get(`${path}?${query}`)).body).right });
    beforeAll(async () => {
      client = await server.signIn(account);
      cars = (await client.get('/cars')).body.array;
    });

    test('of cars, page by page', async () => {
      const first = await read(getFleetPage, 'c.limit=2');
      expect(first.array).toHaveLength(2);
      expect(await read(getCompactFleetPage, 'c.limit=2')).toEqual(first);
      const next = `c.cursor=${first.c.stop}&c.direction=after`;
      expect(await read(getCompactFleetPage, next)).toEqual(await read(getFleetPage, next));
    });

    test('of a track, page by page', async () => {
      let cursor = '';
      const period = `uuid_car=${cars[0]!.uuid}&start=${now() - 6 * 86_400}&stop=${now() - 3600}&c.limit=300`;
      const byKey = (page) => ({
        ...page,
        array: Object.fromEntries(
          page.array.filter(({ values }) => !values.some(Number.isNaN)).map((column) => [column.key, column]),
        ),
      });
      for (let turn = 0; turn < 2; turn++) {
        const plain = byKey(await read(getHistoryPage, period + cursor));
        expect(byKey(await read(getCompactHistoryPage, period + cursor))).toEqual(plain);
        expect(plain.size).toBe(300);
        expect('latitude' in plain.array).toBe(account === 'admin');
        cursor = `&c.cursor=${plain.c.stop}&c.direction=after`;
      }
    });

    test('of latest values, where an unknown car keeps its place', async () => {
      const { uuid } = cars[0]!;
      const keyArray = ['fuel_level', 'latitude', 'speed'];
      const query = `uuid_car_array=${uuid}${keyArray.map((key) => `&key_array=${key}`).join('')}`;
      // The car drives on, so a point may come between the two reads.
      await vi.waitFor(
        async () => {
          const { time, keys, cells } = (
            await client.post('/cars/points/latest/compact', { uuidCarArray: [randomUUID(), uuid], keyArray })
          ).body;
          const { state } = (await read(getLatestPoints, query)).array[0];
          expect(cells).toEqual([
            0,
            state.length,
            ...state.flatMap(({ key, value, updateAt }) => [keys.indexOf(key), value, time - updateAt]),
          ]);
          expect(keys.includes('latitude')).toBe(account === 'admin');
        },
        { timeout: 20_000 },
      );
    });
  },
);
