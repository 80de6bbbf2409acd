import { createBrowserInspector } from '@statelyai/inspect';
import { expect, test } from 'vitest';
import { listCars } from '#api/endpoints/cars';
import { addFavorite } from '#api/endpoints/favorites';
import { stateText } from '#machines/inspection/chart';
import { actorName, isFailure } from '#machines/inspection/describe';
import { watchJournal } from '#machines/inspection/liveRecording';
import { actorsAt, recordingOf } from '#machines/inspection/recording';
import { feedStately } from '#machines/inspection/stately';
import { SECOND, sendCommand, signedIn, view } from '../console/story';
import { settle } from '../support/clock';
import { liveState } from '../support/console';

const runningAt = (recording, seq?: number) =>
  Object.fromEntries(
    [...actorsAt(recording, seq)]
      .filter(([, actor]) => !actor.hasStopped)
      .map(([id, { state }]) => [id, state]),
  );

test('scrubbing back and forth over an unlock shows each state and sends nothing', async () => {
  const { app, platform, clock } = await signedIn();
  sendCommand(app, 'car-1', 'UNLOCK');
  await settle();
  const effects = () =>
    JSON.stringify([platform.calls, app.toasts.get(), app.journal.read(), liveState(app)]);
  const before = effects();
  expect(JSON.stringify(platform.calls)).toContain('UNLOCK');

  const recording = recordingOf(app.journal.read());
  const moments = recording.steps.map(({ record }) => record.seq);
  const seen = [...moments.toReversed(), ...moments].map(
    (seq) => actorsAt(recording, seq).get('command#1')?.state.value,
  );
  await clock.advance(2 * SECOND);

  expect([...new Set(seen)]).toEqual(['answered', 'sending', 'confirming', 'idle', undefined]);
  expect(effects()).toBe(before);
});

test('each past moment is what the running console was then', async () => {
  const { app, platform, clock } = await signedIn();
  const live = view(watchJournal(app.journal, clock));
  const acts = [
    () => view(app.queries.select(listCars, {})),
    () => platform.socket().end(false),
    () => app.write(addFavorite, { uuidCar: 'car-1' }),
    () => sendCommand(app, 'car-1', 'LOCK'),
  ];
  const moments = new Map();
  for (const act of acts) {
    act();
    await clock.advance(3 * SECOND);
    moments.set(app.journal.read().records.at(-1)?.seq, liveState(app));
  }
  expect(moments.size).toBe(acts.length);
  for (const [seq, state] of moments) expect(runningAt(live.get(), seq)).toEqual(state);

  const actors = actorsAt(live.get());
  expect(Array.from(actors.values(), ({ id, state }) => actorName(id, state))).toEqual(
    expect.arrayContaining(['session#1', 'GET /cars', 'POST /cars/favorites', 'LOCK · Name of car-1']),
  );
  expect(actors.get('mutation#1')).toMatchObject({
    hasStopped: true,
    step: { record: { target: 'mutation#1' } },
  });
  expect(live.get().steps.filter(({ record }) => isFailure(record.event))[0]?.record.event.type).toBe(
    'CLOSED',
  );

  app.session.signOut();
  await clock.advance(SECOND);
  expect(live.get().steps).toEqual([]);
  expect(runningAt(live.get())).toEqual(liveState(app));
});

test('a step names the alternative that was taken, and the always edges after it', async () => {
  const { app, platform, clock } = await signedIn();
  platform.hold('POST /cars/favorites');
  app.write(addFavorite, { uuidCar: 'car-1' }, { timeoutMs: SECOND });
  await clock.advance(2 * SECOND);
  const steps = recordingOf(app.journal.read()).steps.filter(({ record }) => record.target === 'mutation#1');
  expect(steps.map(({ after, taken }) => [stateText(after?.value), ...taken])).toEqual([
    ['running', 'mutation.starting always 1'],
    [
      'failed',
      'mutation.running xstate.after.replyTimeout.mutation.running 0',
      'mutation.reporting always 1',
    ],
    [''],
  ]);
});

test('Stately’s inspector hears of running actors and new records, until it is stopped', async () => {
  const { app, clock } = await signedIn();
  const sent: any[] = [];
  const window: any = { open: () => null, addEventListener() {} };
  const inspector = createBrowserInspector({ window, send: (event) => sent.push(event) });
  const stop = feedStately(inspector, watchJournal(app.journal, clock));
  expect(sent.map(({ name }) => name)).toEqual(expect.arrayContaining(['session', 'socket']));

  sendCommand(app, 'car-1', 'UNLOCK');
  await clock.advance(SECOND);
  expect(JSON.parse(sent.find(({ name }) => name === 'command').definition).states).toHaveProperty('sending');
  expect(sent.findLast(({ sessionId }) => sessionId === 'command#1').snapshot.value).toBe('answered');

  stop();
  const count = sent.length;
  sendCommand(app, 'car-1', 'LOCK');
  await clock.advance(SECOND);
  expect(sent).toHaveLength(count);
});
