import { expect, test } from 'vitest';
import { createHistoryLoader } from '#machines/runtime/history';
import { settle } from '../support/clock';
import { listOf, pointOf, refusal } from '../support/wire';
import { MINUTE, signedIn, view } from './story';

const TRACK = 'GET /cars/points/track';
const RANGE = { uuidCar: 'car-1', start: 0, stop: 100, keyArray: ['latitude', 'longitude'] };
const pageOf = (times: number[], next?: string) => () =>
  listOf(
    times.map((time) => pointOf('car-1', { latitude: 55 }, time)),
    next,
  );

async function onMapTab() {
  const story = await signedIn();
  const loader = createHistoryLoader(story.app.core);
  const { seen } = view(loader.history);
  const shown = () => seen.filter((history) => !!history).map((history) => history.get('latitude')?.times);
  return { ...story, loader, shown, state: () => loader.actor.getSnapshot() };
}

test('overlapping pages are followed by cursor and published once, whole', async () => {
  const { platform, loader, shown, state } = await onMapTab();
  platform.once(TRACK, pageOf([10, 20], 'a'));
  platform.once(TRACK, pageOf([20, 50], 'b'));
  const release = platform.hold(TRACK, pageOf([50, 90]));
  loader.load(RANGE);
  await settle();
  expect([shown(), state().context.progress]).toEqual([[], 0.5]);
  release();
  await settle();
  expect(shown()).toEqual([[10, 20, 50, 90]]);
  const asked = platform.callsTo(TRACK).map(({ query }) => [query.get('c.cursor'), query.get('c.direction')]);
  expect(asked).toEqual([
    [null, null],
    ['a', 'after'],
    ['b', 'after'],
  ]);
});

test.each([[['a', 'a']], [['a', 'b', 'a']]])('cursors %j end in an error', async (cursors) => {
  const { platform, loader, shown, state } = await onMapTab();
  for (const cursor of cursors) platform.once(TRACK, pageOf([10], cursor));
  loader.load(RANGE);
  await settle();
  expect([state().context.failure?.code, shown()]).toEqual(['ECursor', []]);
  expect(platform.callsTo(TRACK)).toHaveLength(cursors.length);
});

test('the range changes while pages are loading', async () => {
  const { platform, loader, shown } = await onMapTab();
  platform.once(TRACK, pageOf([10], 'a'));
  const releaseOld = platform.hold(TRACK, pageOf([20]));
  const releaseNew = platform.hold(TRACK, pageOf([210]));
  loader.load(RANGE);
  await settle();
  loader.load({ ...RANGE, start: 200, stop: 300 });
  releaseOld();
  await settle();
  releaseNew();
  await settle();
  expect(shown()).toEqual([[210]]);
  expect(platform.calls.at(-1)?.query.has('c.cursor')).toBe(false);
});

test('a cancelled load asks for nothing more and shows nothing', async () => {
  const { platform, loader, shown, state } = await onMapTab();
  const release = platform.hold(TRACK, pageOf([10], 'a'));
  loader.load(RANGE);
  loader.actor.send({ type: 'CANCEL' });
  release();
  await settle();
  expect([state().hasTag('cancelled'), shown(), platform.callsTo(TRACK).length]).toEqual([true, [], 1]);
});

test('a page that never comes fails the load, and no part is shown', async () => {
  const { platform, clock, loader, shown, state } = await onMapTab();
  platform.once(TRACK, pageOf([10], 'a'));
  platform.hold(TRACK);
  loader.load(RANGE);
  await clock.advance(MINUTE);
  expect([state().context.failure?.code, shown()]).toEqual(['EConnection', []]);
});

test('ECarPointNotFound is an empty history', async () => {
  const { platform, loader } = await onMapTab();
  platform.once(TRACK, () => refusal('ECarPointNotFound', 404));
  loader.load(RANGE);
  await settle();
  expect(loader.history.get()?.size).toBe(0);
});

test("the fleet's first page shows at once, and a reload drops the cars that have gone", async () => {
  const { app, platform } = await signedIn();
  const uuids = () => app.fleet.rows.get().map(({ uuid }) => uuid);
  platform.once('GET /cars', () => listOf([{ uuid: 'sold' }, { name: 'No id' }], 'a'));
  const release = platform.hold('GET /cars');
  app.fleet.ensure();
  app.fleet.ensure();
  await settle();
  expect([uuids(), app.fleet.actor.getSnapshot().context.skipped]).toEqual([['sold'], 1]);
  release();
  await settle();
  app.fleet.reload();
  expect(uuids()).toEqual(['sold', 'car-1', 'car-2']);
  await settle();
  expect(uuids()).toEqual(['car-1', 'car-2']);
});

test.each([
  ['renamed', () => ({ uuid: 'car-1', name: 'Renamed' }), ['Renamed', 'Комендант']],
  ['deleted', () => refusal('ECarNotFound', 404), ['Комендант']],
])('a car that is %s while its page is on the way stays so', async (_, reply, names) => {
  const { app, platform } = await signedIn();
  app.fleet.ensure();
  await settle();
  const release = platform.hold('GET /cars');
  app.fleet.reload();
  await settle();
  platform.routes['GET /cars/car-1'] = reply;
  app.fleet.onChanged(['cars'], 'car-1');
  await settle();
  release();
  await settle();
  expect(app.fleet.rows.get().map(({ name }) => name)).toEqual(names);
});

test('a fleet that failed to load comes back with the connection', async () => {
  const { app, platform, clock } = await signedIn();
  platform.isReachable = false;
  platform.socket().end(false);
  app.fleet.ensure();
  await settle();
  platform.isReachable = true;
  await clock.advance(5000);
  expect(app.fleet.rows.get()).toHaveLength(2);
});
