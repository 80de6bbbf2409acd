import { expect, test } from 'vitest';
import { getSignalInfo } from '#api/endpoints/diagnostics';
import { createDiagnostics } from '#machines/runtime/diagnostics';
import { errorBody, refusal } from '../support/wire';
import { SECOND, signedIn, view } from './story';

const MODE = 'POST /control/set_diagnostic_mode';
const REVS = 'ECM:F40C';

async function chartOfCar() {
  const { app, platform, clock } = await signedIn();
  platform.routes[MODE] = () => {
    const id = platform.callsTo(MODE).length;
    platform.tokens.set(`secret-stream-${id}`, { kind: 'stream', uuid: 'anna', at: Infinity });
    return { id, token: `secret-stream-${id}` };
  };
  const { actor, series } = createDiagnostics(app.core, app.config.parser);
  const streams = () => platform.sockets.filter(({ url }) => url.includes('/parser/ws?'));
  const stream = () => streams().at(-1)!;
  return {
    app,
    platform,
    clock,
    actor,
    streams,
    stream,
    values: (signal = REVS) => series.get().get(signal)?.values,
    status: () => [[...actor.getSnapshot().tags].sort().join(), actor.getSnapshot().context.failure?.code],
    start: async (signals = [REVS]) => {
      actor.send({ type: 'START', choice: { uuidCar: 'car-1', signals, periodMs: 1000 } });
      await clock.advance(0);
    },
    measure: async (value: number) => {
      stream().push({ ECM: [{ did: 'F40C', tm: clock.now(), value }] });
      await clock.advance(SECOND);
    },
  };
}

test('the signals are listed by the parser, with no token', async () => {
  const { app, platform, clock } = await chartOfCar();
  const info = { ECM: { DIDs: [{ did: 61_836, description: 'Revs' }] }, BCM: null };
  platform.once('GET /parser/info', () => info);
  const shown = view(app.queries.select(getSignalInfo, {}));
  await clock.advance(0);
  expect(shown.get().data).toEqual({
    ECM: { DIDs: [{ did: '61836', description: 'Revs' }] },
    BCM: { DIDs: [] },
  });
  expect(platform.calls.at(-1)).toMatchObject({ route: 'GET /parser/info', token: undefined });
});

test('the stream keeps 100 points with no padding, and neither they nor its token enter the journal', async () => {
  const { app, start, stream, measure, values, status } = await chartOfCar();
  await start();
  expect(stream().url).toBe('ws://127.0.0.1/parser/ws?did=ECM%3AF40C&id=1&period=1000');
  expect(stream().protocols).toEqual(['Bearer', 'secret-stream-1']);
  await measure(1);
  expect([values(), status()]).toEqual([[1], ['live,running', undefined]]);

  const journal = JSON.stringify(app.journal.read());
  for (let value = 2; value <= 130; value++) await measure(value);
  expect(values()).toEqual(Array.from({ length: 100 }, (_, index) => 31 + index));
  expect(JSON.stringify(app.journal.read())).toBe(journal);
  expect(journal).not.toContain('secret');
});

test('other signals chosen during an outage are retried too', async () => {
  const { platform, clock, start, stream, measure, values, status } = await chartOfCar();
  await start();
  await measure(1);
  stream().fail();
  platform.once(MODE, () => refusal('ECarNotOnLine', 409));
  await start([REVS, 'ECM:F40D']);
  expect(status()).toEqual(['running', 'ECarNotOnLine']);

  await clock.advance(5 * SECOND);
  await measure(2);
  expect(stream().url).toContain('F40D');
  expect([values(), status()]).toEqual([
    [1, NaN, 2],
    ['live,running', undefined],
  ]);
});

test('a lost stream is retried every 5 s with a new token, and leaves a gap', async () => {
  const { platform, clock, start, stream, streams, measure, values, status } = await chartOfCar();
  await start();
  await measure(1);
  platform.once(MODE, () => refusal('ECarNotOnLine', 409));
  stream().fail();
  await clock.advance(5 * SECOND - 1);
  expect([platform.callsTo(MODE).length, status()]).toEqual([1, ['running', 'EWSDisconnected']]);
  await clock.advance(1);
  expect([streams().length, status()]).toEqual([1, ['running', 'ECarNotOnLine']]);
  await clock.advance(5 * SECOND);
  expect(stream().protocols[1]).toBe('secret-stream-3');
  await measure(2);
  expect([values(), status()]).toEqual([
    [1, NaN, 2],
    ['live,running', undefined],
  ]);
});

test('retries end when the right is withdrawn', async () => {
  const { platform, clock, start, stream, status } = await chartOfCar();
  await start();
  platform.once(MODE, () => refusal('EPermissionDenied', 403));
  stream().fail();
  await clock.advance(60 * SECOND);
  expect([platform.callsTo(MODE).length, status()]).toEqual([2, ['failed', 'EPermissionDenied']]);
});

test.each([
  ['ECarNotOnLine', 409, 'ECarNotOnLine'],
  ['ECommandSendTimeOut', 504, 'EChartDeviceNotResponding'],
])('%s at the start opens no stream', async (code, httpStatus, shown) => {
  const { platform, clock, start, streams, status } = await chartOfCar();
  platform.once(MODE, () => refusal(code, httpStatus));
  await start();
  await clock.advance(60 * SECOND);
  expect([streams(), status()]).toEqual([[], ['failed', shown]]);
});

test.each([
  [{ error: errorBody('EAuthError') }, 'failed', 'EChartToken'],
  [{ error: errorBody('ESomethingElse') }, 'failed', 'EUnknown'],
  ['{"ECM": [', 'failed', 'EChartParse'],
  [{ ECM: [{ did: 'F40C', tm: 5, value: 'high' }] }, 'failed', 'EChartParse'],
  [{ error: errorBody('ECommandSendTimeOut') }, 'running', 'EChartDeviceNotResponding'],
])('the frame %j closes the stream and keeps the samples', async (frame, tag, code) => {
  const { clock, start, stream, measure, values, status } = await chartOfCar();
  await start();
  await measure(1);
  stream().push(frame);
  await clock.advance(SECOND);
  expect([stream().state, values(), status()]).toEqual(['closed', [1], [tag, code]]);
});

test('a stream that falls silent is reported, and opened again', async () => {
  const { clock, start, streams, measure, status } = await chartOfCar();
  await start();
  await measure(1);
  await clock.advance(10 * SECOND);
  expect(status()).toEqual(['running', 'EChartDeviceNotResponding']);
  await clock.advance(5 * SECOND);
  expect(streams().map(({ state }) => state)).toEqual(['closed', 'open']);
});

test('a new choice, a pause and leaving each close the stream', async () => {
  const { platform, clock, actor, start, streams, measure, values, status } = await chartOfCar();
  const states = () => streams().map(({ state }) => state);
  await start();
  await measure(1);
  await start([REVS, 'ECM:F40D']);
  expect(states()).toEqual(['closed', 'open']);
  actor.send({ type: 'PAUSE' });
  await clock.advance(60 * SECOND);
  expect([states(), values(), status()]).toEqual([
    ['closed', 'closed'],
    [1, NaN],
    ['paused', undefined],
  ]);

  await start();
  const release = platform.hold(MODE);
  await start();
  actor.stop();
  release();
  await clock.advance(60 * SECOND);
  expect(states()).toEqual(['closed', 'closed', 'closed']);
});
