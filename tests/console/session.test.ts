import { describe, expect, test } from 'vitest';
import { getCar, listCars } from '#api/endpoints/cars';
import { addFavorite } from '#api/endpoints/favorites';
import type { Console } from '#app';
import { settle } from '../support/clock';
import { CODE } from '../support/platform';
import { refusal } from '../support/wire';
import { isSignedIn, MINUTE, newWorld, SECOND, sendCommand, signedIn, signIn, view } from './story';

const LOGIN = 'POST /auth/login';
const REFRESH = 'POST /auth/refresh_access_token';
const CAR = 'GET /cars/car-1';
const DAY = 24 * 60 * MINUTE;
const readCar = (app: Console) => app.queries.read(getCar, { uuid: 'car-1' });

describe('signing in', () => {
  test('a wrong password, then the right one; a reload keeps the session', async () => {
    const { openTab, platform } = newWorld();
    const { app } = openTab();
    const wrong = await app.session.signIn({ login: 'anna', password: 'wrong', captcha: 'first' });
    expect(wrong).toMatchObject({ failure: { code: 'EPasswordOrCode' } });
    expect((await signIn(app)).ok).toBe(true);
    expect(platform.calls.map(({ body, token }) => [body, token])).toEqual([
      [{ login: 'anna', password: 'wrong', captcha: 'first' }, undefined],
      [{ login: 'anna', password: 'Secret-Password', captcha: 'secret-captcha' }, undefined],
    ]);
    expect((await readCar(openTab().app)).ok).toBe(true);
  });

  test('a one-time code signs in', async () => {
    const { app } = newWorld().openTab();
    await app.session.signIn({ login: 'anna', code: CODE });
    expect(isSignedIn(app)).toBe(true);
  });

  test.each([
    ['500', () => Response.json({}, { status: 500 }), 'EUnknown'],
    ["a proxy's error page", () => new Response('<html>Bad gateway', { status: 502 }), 'EConnection'],
    ["a portal's page", () => new Response('<html>Welcome'), 'EConnection'],
    ['nothing', () => new Promise(() => {}), 'EConnection'],
  ])('an answer of %s is not a wrong password', async (_, reply, code) => {
    const { openTab, platform, clock } = newWorld();
    platform.once(LOGIN, reply);
    const outcome = signIn(openTab().app);
    await clock.advance(MINUTE);
    expect(await outcome).toMatchObject({ ok: false, failure: { code } });
    expect(JSON.stringify(await outcome)).not.toContain('html');
  });

  test('signed out, a read and a write are refused without a request', async () => {
    const { openTab, platform } = newWorld();
    const { app } = openTab();
    const refused = { failure: { code: 'EUnauthRequest' } };
    expect(await readCar(app)).toMatchObject(refused);
    expect(await app.write(addFavorite, { uuidCar: 'car-1' }).outcome).toMatchObject(refused);
    expect([platform.calls, platform.sockets]).toEqual([[], []]);
  });

  test.each(['{"access":', 'null', '{"access":5}'])('storage holds %s', async (garbage) => {
    const { openTab, storage } = newWorld();
    storage.items.set('session', garbage);
    const { app } = openTab();
    expect(isSignedIn(app)).toBe(false);
    await signIn(app);
    expect((await readCar(app)).ok).toBe(true);
  });

  test.each(['isBlocked', 'isFull'])('with storage that %s, the session lives in the tab', async (fault) => {
    const world = newWorld();
    Object.assign(world.storage, { [fault]: true });
    const { app, clock, storage } = await signedIn(world);
    storage.announce();
    await clock.advance(20 * MINUTE);
    expect((await readCar(app)).ok).toBe(true);
  });

  test('a second user finds nothing of the first', async () => {
    const { app, platform, clock, storage } = await signedIn();
    const list = view(app.queries.select(listCars, {}));
    app.fleet.ensure();
    app.live.watch(['car-1'], []);
    sendCommand(app, 'car-1', 'UNLOCK');
    await clock.advance(SECOND);
    expect(list.get().data?.array).toHaveLength(2);
    const { access } = app.session.actor.getSnapshot().context.tokens!;
    const releaseLateReply = platform.hold(CAR);
    const lateRead = readCar(app);

    app.session.signOut();
    expect(storage.items.size).toBe(0);
    expect(platform.socket().state).toBe('closed');
    await signIn(app, 'boris');
    releaseLateReply();
    await clock.advance(SECOND);

    expect((await lateRead).ok).toBe(false);
    expect(list.get().data).toBeUndefined();
    expect([app.fleet.rows.get(), app.toasts.get(), platform.socket().received]).toEqual([[], [], []]);
    expect(app.fleet.actor.getSnapshot().context.size).toBe(0);
    expect(app.live.telemetry.get('car-1').state.size).toBe(0);
    expect(app.commands.of('car-1').actor.getSnapshot().context.result).toBeUndefined();
    expect(app.core.vault.reveal(access)).toBe('');
    expect(JSON.stringify(app.journal.read())).not.toMatch(/anna|car-1|Сенат/);
  });
});

describe('refreshing', () => {
  test('with 21 s left nothing is refreshed; with 19 s, five requests share one refresh', async () => {
    const { app, platform, clock } = await signedIn();
    clock.sleep(879 * SECOND);
    await readCar(app);
    expect(platform.callsTo(REFRESH)).toHaveLength(0);
    clock.sleep(2 * SECOND);
    await Promise.all(Array.from({ length: 5 }, () => readCar(app)));
    expect(platform.callsTo(REFRESH).map(({ body }) => body)).toEqual([{ refresh: 'secret-refresh-2' }]);
    const tokens = platform.callsTo(CAR).map(({ token }) => token);
    expect(tokens).toEqual(['secret-access-1', ...Array(5).fill('secret-access-3')]);
  });

  test('after a sleep past the access expiry, the next request refreshes first', async () => {
    const { app, platform, clock } = await signedIn();
    clock.sleep(120 * MINUTE);
    expect((await readCar(app)).ok).toBe(true);
    expect(platform.calls.map(({ route }) => route)).toEqual([LOGIN, REFRESH, CAR]);
  });

  test('after a sleep past the refresh expiry, the user is signed out', async () => {
    const { app, platform, clock, storage, openTab } = await signedIn();
    clock.sleep(2 * DAY);
    expect(isSignedIn(openTab().app)).toBe(false);
    expect((await readCar(app)).ok).toBe(false);
    expect([isSignedIn(app), storage.items.size, platform.calls.length]).toEqual([false, 0, 1]);
  });

  test('a write that finds the session expired ends unsent', async () => {
    const { app, platform, clock } = await signedIn();
    clock.sleep(2 * DAY);
    expect((await app.write(addFavorite, { uuidCar: 'car-1' }).outcome).ok).toBe(false);
    expect([isSignedIn(app), platform.calls.length]).toEqual([false, 1]);
  });

  test('a session of a week is not ended after a day', async () => {
    const world = newWorld();
    Object.assign(world.platform, { accessLifeS: 8 * 86_400, refreshLifeS: 7 * 86_400 });
    const { app, platform, clock } = await signedIn(world);
    platform.socket().end(true);
    await clock.advance(2 * DAY);
    expect(isSignedIn(app)).toBe(true);
  });

  test.each([10, -10])('a PC clock that is off by %i minutes changes nothing', async (minutes) => {
    const world = newWorld();
    Object.assign(world.platform, { accessLifeS: 120, refreshLifeS: 480 });
    world.clock.jump(minutes * MINUTE);
    const { app, platform, clock, openTab } = await signedIn(world);
    await clock.advance(250 * SECOND);
    expect((await readCar(app)).ok).toBe(true);
    expect((await readCar(openTab().app)).ok).toBe(true);
    expect(platform.callsTo(REFRESH)).toHaveLength(2);
  });

  test('the PC clock is set back mid-session, so an expired token looks good', async () => {
    const { app, clock, page } = await signedIn();
    clock.sleep(16 * MINUTE);
    clock.jump(-10 * MINUTE);
    expect((await readCar(app)).ok).toBe(true);
    expect(page.reloads).toEqual([]);
  });

  test('tokens that live less than the margin are not refreshed in a loop', async () => {
    const world = newWorld();
    world.platform.accessLifeS = 15;
    const { app, platform, clock } = await signedIn(world);
    await clock.advance(MINUTE);
    expect((await readCar(app)).ok).toBe(true);
    expect(platform.callsTo(REFRESH)).toHaveLength(1);
  });

  test('the network is down when a refresh is due', async () => {
    const { app, platform, clock } = await signedIn();
    clock.sleep(890 * SECOND);
    platform.isReachable = false;
    expect(await readCar(app)).toMatchObject({ failure: { code: 'EConnection' } });
    await clock.advance(MINUTE);
    expect(isSignedIn(app)).toBe(true);
    platform.isReachable = true;
    await clock.advance(5 * SECOND);
    expect(platform.callsTo(REFRESH)).toHaveLength(1);
    expect((await readCar(app)).ok).toBe(true);
  });

  test.each([401, 500])('a refresh token refused with status %i ends the session', async (status) => {
    const { app, platform, clock, page } = await signedIn();
    platform.once(REFRESH, () => refusal('ETokenError', status));
    clock.sleep(890 * SECOND);
    await readCar(app);
    expect([isSignedIn(app), page.reloads]).toEqual([false, ['ETokenError']]);
  });

  test.each(['ETokenError', 'ETokenExpired'])('%s signs out, clears and reloads once', async (code) => {
    const { app, platform, storage, page } = await signedIn();
    storage.items.set('language', 'en');
    platform.routes[CAR] = () => refusal(code, 401);
    await Promise.all([readCar(app), readCar(app), readCar(app)]);
    expect([isSignedIn(app), page.reloads]).toEqual([false, [code]]);
    expect([...storage.items.keys()]).toEqual(['language']);
  });
});

describe('two tabs', () => {
  test.each([true, false])('reach the margin together (old tokens kept: %s)', async (keepsOldTokens) => {
    const { app, platform, clock, openTab } = await signedIn();
    platform.keepsOldTokens = keepsOldTokens;
    const { app: other } = openTab();
    clock.sleep(885 * SECOND);
    const outcomes = await Promise.all([readCar(app), readCar(other)]);
    expect(outcomes.map(({ ok }) => ok)).toEqual([true, true]);
    expect([isSignedIn(app), isSignedIn(other)]).toEqual([true, true]);

    other.session.signOut();
    await settle();
    expect([isSignedIn(app), isSignedIn(other)]).toEqual([false, false]);
  });

  test("a refresh is refused because the other tab's has just replaced the token", async () => {
    const { app, platform, clock, storage, openTab } = await signedIn();
    const { app: other } = openTab();
    storage.announces = false;
    clock.sleep(885 * SECOND);
    await readCar(app);
    platform.once(REFRESH, () => refusal('ETokenError', 401));
    expect((await readCar(other)).ok).toBe(true);
    expect(storage.items.has('session')).toBe(true);
  });

  test('a refresh that lands after the other tab signed out does not sign it back in', async () => {
    const { app, platform, clock, storage, openTab } = await signedIn();
    const { app: other } = openTab();
    storage.announces = false;
    const release = platform.hold(REFRESH);
    clock.sleep(885 * SECOND);
    const read = readCar(app);
    await settle();
    other.session.signOut();
    release();
    await read;
    storage.announce();
    expect([isSignedIn(app), isSignedIn(other), storage.items.size]).toEqual([false, false, 0]);
  });

  test.each([
    ['anna', 2],
    ['boris', undefined],
  ])('a frozen tab wakes to find that %s has signed in anew', async (login, rows) => {
    const { app, storage, openTab } = await signedIn();
    const list = view(app.queries.select(listCars, {}));
    const { app: other } = openTab();
    storage.announces = false;
    other.session.signOut();
    await signIn(other, login);
    storage.announce();
    expect(app.session.actor.getSnapshot().context.tokens?.uuid).toBe(login);
    expect(list.get().data?.array.length).toBe(rows);
  });
});
