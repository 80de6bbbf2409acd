import { expect, onTestFinished, test, vi } from 'vitest';
import { startTestServer } from '../../support/server';

test('within two minutes of a start, the operator has a new alarm or low battery with its place', async () => {
  vi.useFakeTimers({
    now: Date.parse('2026-03-02T12:00:00Z'),
    toFake: ['Date', 'setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'],
    shouldAdvanceTime: true,
  });
  const server = await startTestServer({ cars: 20 });
  onTestFinished(async () => {
    await server.stop();
    vi.useRealTimers();
  });
  const start = Math.ceil(Date.now() / 1000);
  await vi.advanceTimersByTimeAsync(100_000);

  const operator = await server.signIn('operator');
  const types = 'type_array=alarm_triggered&type_array=low_battery_voltage';
  const { body } = await operator.get(`/cars/events?start=${start}&stop=${start + 100}&${types}`);
  expect(body.array[0]).toMatchObject({ coordinates: { latitude: expect.any(Number) } });
});
