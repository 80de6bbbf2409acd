import { describe, expect, test } from 'vitest';
import { getUser } from '#api/endpoints/users';
import type { Console } from '#app';
import { settle } from '../support/clock';
import { errorBody, pointFrame, pointOf, userFrame } from '../support/wire';
import { isSignedIn, MINUTE, SECOND, signedIn, valueOf, view } from './story';

const LATEST = 'GET /cars/points/latest';
const isLive = (app: Console) => app.live.socket.getSnapshot().hasTag('live');
const isOff = (app: Console) => app.live.socket.getSnapshot().hasTag('off');

async function watchingLockedCar() {
  const story = await signedIn();
  story.platform.report('car-1', { central_lock: 2 });
  story.app.live.watch(['car-1'], []);
  await story.clock.advance(SECOND);
  return story;
}

describe('the socket', () => {
  test('opens with the bearer subprotocol, and pings every 5 s outside the journal', async () => {
    const { app, platform, clock } = await signedIn();
    const { url, protocols, received } = platform.socket();
    expect([url, protocols]).toEqual(['ws://127.0.0.1/api/v2/events', ['Bearer', 'secret-access-1']]);
    const records = app.journal.read().records.length;
    await clock.advance(4999);
    expect(received).toEqual([]);
    await clock.advance(1);
    expect(received).toEqual([{ ping: {} }]);
    await clock.advance(55 * SECOND);
    expect(received).toHaveLength(12);
    expect(app.journal.read().records).toHaveLength(records);
  });

  test.each(['an error', 'an unclean close'])(
    'after %s, retries at 5,000 ms and then stops',
    async (kind) => {
      const { app, platform, clock } = await signedIn();
      if (kind === 'an error') platform.socket().fail();
      else platform.socket().end(false);
      await clock.advance(4999);
      expect([platform.sockets.length, isLive(app)]).toEqual([1, false]);
      await clock.advance(1);
      expect([platform.sockets.length, isLive(app)]).toEqual([2, true]);
      await clock.advance(MINUTE);
      expect(platform.sockets).toHaveLength(2);
    },
  );

  test('drops for 20 s while a car is unlocked', async () => {
    const { app, platform, clock } = await watchingLockedCar();
    platform.isReachable = false;
    platform.socket().end(false);
    await clock.advance(20 * SECOND);
    platform.report('car-1', { central_lock: 1 });
    expect([isLive(app), isOff(app), valueOf(app, 'car-1', 'central_lock')]).toEqual([false, false, 2]);
    platform.isReachable = true;
    await clock.advance(5.5 * SECOND);
    expect([isLive(app), valueOf(app, 'car-1', 'central_lock')]).toEqual([true, 1]);
    expect([...platform.socket().cars]).toEqual(['car-1']);
  });

  test('after a clean close, stays off until the user reconnects', async () => {
    const { app, platform, clock, page } = await signedIn();
    platform.socket().end(true);
    await clock.advance(MINUTE);
    page.setOnline(true);
    page.setVisible(true);
    expect([isOff(app), platform.sockets.length]).toEqual([true, 1]);
    app.live.socket.send({ type: 'RECONNECT' });
    await settle();
    expect(isLive(app)).toBe(true);
  });

  test.each(['clock gap', 'tab return', 'network return'])('gone silent, is replaced on %s', async (sign) => {
    const { app, platform, clock, page } = await signedIn();
    platform.socket().isSilent = true;
    page.setVisible(false);
    clock.sleep(10 * MINUTE);
    if (sign === 'tab return') page.setVisible(true);
    if (sign === 'network return') page.setOnline(true);
    await clock.advance(sign === 'clock gap' ? 5 * SECOND : 0);
    expect(platform.sockets.map(({ state }) => state)).toEqual(['closed', 'open']);
    expect(isLive(app)).toBe(true);
  });

  test.each([
    [true, 2],
    [false, 1],
  ])('a silence counts only if the server answers pings (%s)', async (answersPings, connections) => {
    const { platform, clock } = await signedIn();
    platform.answersPings = answersPings;
    await clock.advance(10 * SECOND);
    platform.socket().isSilent = true;
    await clock.advance(MINUTE);
    expect(platform.sockets).toHaveLength(connections);
  });

  test('told that the token expired, reads the profile and reconnects with a new one', async () => {
    const { app, platform, clock } = await signedIn();
    const release = platform.hold('GET /users/anna');
    clock.sleep(16 * MINUTE);
    platform.socket().push({ error: errorBody('ETokenExpired') });
    platform.socket().end(true);
    await settle();
    expect([platform.callsTo('GET /users/anna').length, platform.sockets.length]).toEqual([1, 1]);
    release();
    await settle();
    expect([isLive(app), platform.socket().protocols[1]]).toEqual([true, 'secret-access-3']);
  });

  test('refused twice running, waits before a third try', async () => {
    const { platform, clock } = await signedIn();
    for (let refusals = 0; refusals < 2; refusals += 1) {
      platform.socket().push({ error: errorBody('ETokenExpired') });
      await settle();
    }
    await clock.advance(4999);
    expect(platform.sockets).toHaveLength(2);
    await clock.advance(1);
    expect(platform.sockets).toHaveLength(3);
  });

  test('closes for good when the own session is deleted', async () => {
    const { app, platform, clock, page, storage } = await signedIn();
    platform.socket().push(userFrame({ uuid: 'anna', sessionIsDeleted: true }));
    await clock.advance(20 * MINUTE);
    expect(app.session.actor.getSnapshot().hasTag('revoked')).toBe(true);
    expect([platform.sockets.map(({ state }) => state), page.reloads]).toEqual([['closed'], []]);
    app.session.signOut();
    expect(storage.items.size).toBe(0);
  });

  test.each([
    ['anna', false],
    ['boris', true],
  ])('an update of %s refreshes that user and keeps the session', async (uuid, sessionIsDeleted) => {
    const { app, platform } = await signedIn();
    const user = view(app.queries.select(getUser, { uuid }));
    await settle();
    platform.once(`GET /users/${uuid}`, () => ({ uuid, name: 'Renamed' }));
    platform.socket().push(userFrame({ uuid, sessionIsDeleted }));
    await settle();
    expect([user.get().data?.name, isSignedIn(app), isLive(app)]).toEqual(['Renamed', true, true]);
  });
});

describe('points', () => {
  test('apply only to watched cars, and bypass the journal', async () => {
    const { app, platform, clock } = await watchingLockedCar();
    const records = app.journal.read().records.length;
    for (const car of ['car-1', 'car-2']) {
      platform.socket().push(pointFrame(pointOf(car, { speed: 40 }, platform.seconds())));
    }
    await clock.advance(SECOND);
    expect([valueOf(app, 'car-1', 'speed'), valueOf(app, 'car-2', 'speed')]).toEqual([40, undefined]);
    expect(app.journal.read().records).toHaveLength(records);
  });

  test('none is lost between one view closing and the next opening', async () => {
    const { app, platform, clock } = await signedIn();
    const unwatch = app.live.watch(['car-1'], []);
    await clock.advance(SECOND);
    unwatch();
    platform.report('car-1', { central_lock: 1 });
    app.live.watch(['car-1'], []);
    await clock.advance(SECOND);
    expect(valueOf(app, 'car-1', 'central_lock')).toBe(1);
  });

  test.each([10, 0])('a slow reply that is %i s older does not undo a live point', async (seconds) => {
    const { app, platform, clock } = await signedIn();
    const stamp = platform.seconds() - 10;
    platform.report('car-1', { central_lock: 2, fuel_level: 30 }, stamp);
    const release = platform.hold(LATEST);
    app.live.watch(['car-1'], []);
    await clock.advance(SECOND);
    platform.report('car-1', { central_lock: 1 }, stamp + seconds);
    release();
    await clock.advance(SECOND);
    expect([valueOf(app, 'car-1', 'central_lock'), valueOf(app, 'car-1', 'fuel_level')]).toEqual([1, 30]);
  });

  test('one dated 2037 does not hide the ordinary ones after it', async () => {
    const { app, platform, clock } = await watchingLockedCar();
    platform.report('car-1', { speed: 200 }, Date.parse('2037-01-01') / 1000);
    await clock.advance(SECOND);
    platform.report('car-1', { speed: 50 });
    expect(valueOf(app, 'car-1', 'speed')).toBe(50);
  });

  test.each([60, 3600, 4e8])(
    'a car whose clock runs %i s ahead stays live, at no negative age',
    async (lead) => {
      const { app, platform, clock } = await watchingLockedCar();
      platform.report('car-1', { central_lock: 1 }, platform.seconds() + lead);
      await clock.advance(SECOND);
      const sample = app.live.telemetry.get('car-1').state.get('central_lock');
      expect(sample?.value).toBe(1);
      expect(sample?.at).toBeLessThanOrEqual(platform.seconds());
    },
  );

  test('a value from three days ago keeps its age', async () => {
    const { app, platform, clock } = await signedIn();
    const at = platform.seconds() - 3 * 86_400;
    platform.report('car-1', { online: 0, speed: 87 }, at);
    app.live.watch(['car-1'], []);
    await clock.advance(SECOND);
    expect(app.live.telemetry.get('car-1').state.get('speed')).toMatchObject({ value: 87, at });
  });

  test('unreadable frames are skipped and counted', async () => {
    const { app, platform } = await watchingLockedCar();
    platform.socket().push('<html>');
    platform.socket().push(pointFrame({ car: { uuid: 'car-1' } }));
    platform.report('car-1', { speed: 5 });
    expect([app.live.unreadableFrames(), isLive(app), valueOf(app, 'car-1', 'speed')]).toEqual([2, true, 5]);
  });

  test('an omitted zero is zero; an invalid or absent entry is no data', async () => {
    const { app, platform } = await watchingLockedCar();
    const state = [
      { key: 'speed', value: { i: '0' }, valid: true },
      { key: 'hood', valid: true },
      { key: 'trunk', value: { i: 3 } },
    ];
    platform.socket().push(pointFrame({ car: { uuid: 'car-1' }, state }));
    const values = ['speed', 'hood', 'trunk', 'door_front_left'].map((key) => valueOf(app, 'car-1', key));
    expect(values).toEqual([0, 0, undefined, undefined]);
  });

  test('a view hears of its own car ten times a second at most, and not in a hidden tab', async () => {
    const { app, platform, clock, page } = await watchingLockedCar();
    const heard: string[] = [];
    for (const car of ['car-1', 'car-2']) app.live.telemetry.subscribe(car, () => heard.push(car));
    for (let speed = 0; speed < 100; speed += 1) {
      platform.report('car-1', { speed });
      await clock.advance(10);
    }
    expect(heard.splice(0)).toEqual(Array(10).fill('car-1'));

    page.setVisible(false);
    platform.report('car-1', { speed: 7 });
    await clock.advance(MINUTE);
    expect([heard, app.live.socket.getSnapshot().context.isPageVisible]).toEqual([[], false]);
    page.setVisible(true);
    await clock.advance(SECOND);
    expect([heard, valueOf(app, 'car-1', 'speed'), platform.sockets.length]).toEqual([['car-1'], 7, 1]);
  });
});

test('a state is whole only once every key has been read', async () => {
  const { app, platform, clock } = await signedIn();
  platform.report('car-1', { central_lock: 2, speed: 5 });
  app.live.watch(['car-1'], ['speed']);
  await clock.advance(SECOND);
  expect(app.live.telemetry.get('car-1')).toMatchObject({ isRead: true, isWhole: false });
  app.live.watch(['car-1'], []);
  await clock.advance(SECOND);
  expect(app.live.telemetry.get('car-1').isWhole).toBe(true);
});
