import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { listCars } from '#api/endpoints/cars';
import { addFavorite, removeFavorite } from '#api/endpoints/favorites';
import { getUser, updateUser } from '#api/endpoints/users';
import type { Console } from '#app';
import { MACHINES } from '#machines/catalogue';
import { createBatch } from '#machines/runtime/batches';
import { createTask } from '#machines/runtime/tasks';
import { createDiagnostics } from '#machines/runtime/diagnostics';
import { createForm } from '#machines/runtime/forms';
import { settle } from '../support/clock';
import { liveState, replayedState } from '../support/console';
import { CODE } from '../support/platform';
import { listOf } from '../support/wire';
import { MINUTE, newWorld, SECOND, sendCommand, signedIn, signIn, view } from './story';

function openForm(app: Console) {
  const submit = () => app.write(addFavorite, { uuidCar: 'car-1' }).outcome;
  return createForm(app.core, { name: 'user', fieldByCode: {}, secrets: ['password'], submit, onDone() {} });
}

test('replay gives the live state of every machine, and repeats nothing', async () => {
  const { app, platform, clock, storage } = await signedIn();
  view(app.queries.select(listCars, {}));
  app.fleet.ensure();
  const choice = { uuidCar: 'car-1', signals: ['ECM:F40C'], periodMs: 1000 };
  createDiagnostics(app.core, app.config.parser).actor.send({ type: 'START', choice });
  sendCommand(app, 'car-1', 'UNLOCK');
  platform.socket().end(false);
  await clock.advance(15 * MINUTE);
  platform.hold('POST /cars/favorites');
  openForm(app).actor.send({ type: 'SUBMIT', invalidFields: [] });
  void createBatch(app).run([
    { key: 1, name: '', send: (write) => write(removeFavorite, { uuidCar: 'car-1' }) },
  ]);
  createTask(app.core, 'export', () => new Promise(() => {})).actor.start();
  await settle();

  const effects = () =>
    JSON.stringify([
      platform.calls,
      platform.sockets,
      [...storage.items],
      app.toasts.get(),
      app.journal.read(),
    ]);
  const before = effects();
  const replayed = replayedState(app);
  await settle();
  expect(effects()).toBe(before);
  expect(replayed).toEqual(liveState(app));
  const machines = new Set(Object.values(replayed).map(({ machine }) => machine));
  expect(machines).toEqual(new Set(MACHINES.map(({ id }) => id)));
});

test.each([
  ['records', 2500, 1],
  ['bytes', 700, 7000],
])('past its bound of %s, the journal folds the oldest into checkpoints', async (_, edits, size) => {
  const { app } = await signedIn();
  const form = openForm(app);
  form.edit('first', 'kept');
  for (let count = 0; count < edits; count += 1) form.edit('note', 'x'.repeat(size));
  const { records } = app.journal.read();
  expect(records.length).toBeLessThanOrEqual(2000);
  expect(JSON.stringify(records).length).toBeLessThan(4 * 2 ** 20);
  expect(JSON.stringify(records)).not.toContain('kept');
  expect(replayedState(app)[form.actor.id]).toMatchObject({ context: { edits: { first: 'kept' } } });
});

test('sign-out empties the journal, which still replays', async () => {
  const { app } = await signedIn();
  view(app.queries.select(listCars, {}));
  app.session.signOut();
  await settle();
  expect(app.journal.read().records).toEqual([]);
  expect(replayedState(app)).toEqual(liveState(app));
});

function causesOfLast(app: Console) {
  const { records } = app.journal.read();
  const chain: string[] = [];
  for (let record = records.at(-1); record; record = records.find(({ seq }) => seq === record?.cause)) {
    chain.unshift(record.event.type);
  }
  return chain;
}

test("a command's toast leads back to its confirmation", async () => {
  const { app } = await signedIn();
  sendCommand(app, 'car-1', 'UNLOCK');
  await settle();
  expect(causesOfLast(app)).toEqual(['CONFIRM', 'REPLIED', 'COMMAND_ENDED']);
});

test('a reconnection leads back through its timer to the drop', async () => {
  const { app, platform, clock } = await signedIn();
  platform.socket().end(false);
  await clock.advance(5 * SECOND);
  expect(causesOfLast(app).slice(-3)).toEqual(['CLOSED', expect.stringContaining('retryDelay'), 'OPENED']);
});

test('a bulk reply is recorded as a handle and a size', async () => {
  const { app, platform } = await signedIn();
  platform.once('GET /cars', () =>
    listOf(Array.from({ length: 500 }, (_, n) => ({ uuid: `bulk-car-${n}` }))),
  );
  const list = view(app.queries.select(listCars, {}));
  await settle();
  expect(list.get().data?.array).toHaveLength(500);
  expect(
    app.journal.read().records.findLast(({ target }) => target.startsWith('query'))?.event.reply,
  ).toEqual({
    handle: expect.any(String),
    size: expect.any(Number),
  });
});

test('planted secrets reach the platform, but no record and no inspection event', async () => {
  const { openTab, platform, clock } = newWorld();
  const exposed: string[] = [];
  const expose = (value: unknown) => exposed.push(JSON.stringify(value));
  const { app } = openTab((event) => {
    expose(event);
    const snapshot = 'snapshot' in event ? { ...event.snapshot, machine: 0, _nodes: 0, children: 0 } : {};
    exposed.push(inspect(snapshot, { depth: 6 }));
  });
  app.journal.records$.subscribe(expose);

  await app.session.signIn({ login: 'anna', code: CODE });
  app.session.signOut();
  await signIn(app);
  openForm(app).edit('password', 'secret-typed');
  const profile = await app.queries.read(getUser, { uuid: 'anna' });
  if (!profile.ok) throw new Error(profile.failure.code);
  await app.write(updateUser, { ...profile.reply, password: 'secret-new', oldPassword: 'secret-old' })
    .outcome;
  clock.sleep(15 * MINUTE);
  await app.queries.read(getUser, { uuid: 'anna' });
  const restored = openTab(expose).app;
  await settle();
  expose([restored.journal.read(), liveState(app)]);

  const sent = JSON.stringify(platform.calls).toLowerCase();
  for (const kind of ['code', 'password', 'captcha', 'access', 'refresh', 'new', 'old']) {
    expect(sent).toContain(`secret-${kind}`);
  }
  expect(exposed.join()).toContain('SIGN_IN');
  expect(exposed.filter((text) => /secret-/i.test(text))).toEqual([]);
});
