import { describe, expect, test } from 'vitest';
import { getCar, listCars } from '#api/endpoints/cars';
import { addFavorite, listFavorites } from '#api/endpoints/favorites';
import { settle } from '../support/clock';
import { listOf, refusal } from '../support/wire';
import { MINUTE, noticesOf, SECOND, signedIn, view } from './story';

const CARS = 'GET /cars';
const ADD = 'POST /cars/favorites';
const FAVORITE = { uuidCar: 'car-1' };

describe('reads', () => {
  test('views of the same read share one request', async () => {
    const { app, platform } = await signedIn();
    const first = view(app.queries.select(listCars, { vin: 'X', search: 'a' }));
    const second = view(app.queries.select(listCars, { search: 'a', vin: 'X' }));
    first.close();
    await settle();
    expect([second.get().data?.array.length, platform.callsTo(CARS).length]).toEqual([2, 1]);
  });

  test('rows stay during a refetch, and a superseded reply is dropped', async () => {
    const { app, platform } = await signedIn();
    const list = view(app.queries.select(listCars, {}));
    await settle();
    const releaseOld = platform.hold(CARS, () => listOf([{ uuid: 'old' }]));
    platform.once(CARS, () => listOf([{ uuid: 'new' }]));
    app.queries.invalidate(['cars']);
    expect(list.get()).toMatchObject({ isFetching: true, data: { array: platform.cars } });
    app.queries.invalidate(['cars']);
    await settle();
    releaseOld();
    await settle();
    expect(list.get()).toMatchObject({ isFetching: false, data: { array: [{ uuid: 'new' }] } });
  });

  test('a failed list loses its rows, and a retry brings them back', async () => {
    const { app, platform } = await signedIn();
    const query = app.queries.select(listCars, {});
    view(query);
    await settle();
    platform.once(CARS, () => refusal('EQuery', 500));
    query.refetch();
    await settle();
    expect([query.get().data, query.get().failure?.code]).toEqual([undefined, 'EQuery']);
    query.refetch();
    await settle();
    expect([query.get().data?.array.length, query.get().failure]).toEqual([2, undefined]);
  });

  test.each([
    ['EUnknown', 500, 'Сенат'],
    ['ECarPermissionDenied', 403, undefined],
  ])('after %s, one car stays only if the fault may pass', async (code, status, name) => {
    const { app, platform } = await signedIn();
    const car = view(app.queries.select(getCar, { uuid: 'car-1' }));
    await settle();
    platform.once('GET /cars/car-1', () => refusal(code, status));
    app.queries.invalidate();
    await settle();
    expect([car.get().data?.name, car.get().failure?.code]).toEqual([name, code]);
  });

  test('a read is polled only while watched, and is forgotten in the end', async () => {
    const { app, platform, clock } = await signedIn();
    const list = view(app.queries.select(listCars, {}, SECOND));
    await clock.advance(2 * SECOND);
    list.close();
    app.queries.invalidate();
    await clock.advance(30 * SECOND);
    expect(app.queries.select(listCars, {}, SECOND).get().data).toBeDefined();
    await clock.advance(5 * MINUTE);
    expect(app.queries.select(listCars, {}, SECOND).get().data).toBeUndefined();
    expect(platform.callsTo(CARS)).toHaveLength(3);
  });
});

describe('writes', () => {
  test('a write refetches only what it changes, and reports success', async () => {
    const { app, platform } = await signedIn();
    view(app.queries.select(listCars, {}));
    view(app.queries.select(listFavorites, {}));
    await settle();
    platform.calls.length = 0;
    expect((await app.write(addFavorite, FAVORITE).outcome).ok).toBe(true);
    expect(platform.calls.map(({ route }) => route)).toEqual([ADD, 'GET /cars/favorites']);
    expect(noticesOf(app)).toEqual([{ type: 'SUCCEEDED', code: 'FAVORITE_CREATE_SUCCESS' }]);
  });

  test('a write whose reply is lost still invalidates, and is not repeated', async () => {
    const { app, platform, clock } = await signedIn();
    const favorites = view(app.queries.select(listFavorites, {}));
    await settle();
    platform.hold(ADD);
    platform.once('GET /cars/favorites', () => ({ uuidCarArray: ['car-1'] }));
    app.write(addFavorite, FAVORITE);
    await clock.advance(MINUTE);
    expect([favorites.get().data?.uuidCarArray, platform.callsTo(ADD).length]).toEqual([['car-1'], 1]);
    expect(noticesOf(app)).toEqual([{ type: 'FAILED', code: 'EConnection' }]);
  });

  test.each([
    ['CONFIRM', 1],
    ['CANCEL', 0],
    ['ABANDON', 0],
  ] as const)('a question answered with %s makes %i requests', async (type, requests) => {
    const { app, platform } = await signedIn();
    const { actor, outcome } = app.write(addFavorite, FAVORITE, { needsConfirmation: true });
    actor.send({ type });
    actor.send({ type });
    await outcome;
    expect([platform.callsTo(ADD).length, noticesOf(app).length]).toEqual([requests, requests]);
  });

  test('a failure that its page would show becomes a toast once the page has gone', async () => {
    const { app, platform } = await signedIn();
    platform.routes[ADD] = () => refusal('ECarNotFound', 404);
    await app.write(addFavorite, FAVORITE, { isFailureShown: true }).outcome;
    expect(noticesOf(app)).toEqual([]);
    const { actor, outcome } = app.write(addFavorite, FAVORITE, { isFailureShown: true });
    actor.send({ type: 'ABANDON' });
    await outcome;
    expect(noticesOf(app)).toEqual([{ type: 'FAILED', code: 'ECarNotFound' }]);
  });
});
