import { expect, test } from 'vitest';
import { createVault } from '#api/vault';
import { createTrialSocket, MAX_LOGGED_FRAMES } from '#machines/runtime/tryOut/socket';
import { of } from 'rxjs';

function trialSocket() {
  const opened: { protocols: string[]; socket: EventTarget }[] = [];
  const openSocket = (_url, protocols) => {
    const socket = Object.assign(new EventTarget(), { send() {}, close() {} });
    opened.push({ protocols, socket });
    return socket;
  };
  const core: any = { openSocket, clock: { now: () => 0 }, vault: createVault() };
  const access: any = { token$: of({ ok: true, reply: 'secret' }) };
  return { opened, trial: createTrialSocket({ core, access, base: 'wss://fleet.test/api/v2' }) };
}

test('the test socket offers the token to the API alone', () => {
  const { opened, trial } = trialSocket();
  trial.open('wss://fleet.test/api/v2/events');
  trial.open('wss://other.test/api/v2/events');
  expect(opened.map(({ protocols }) => protocols)).toEqual([['Bearer', 'secret'], []]);
});

test('the log keeps the newest frames, and only the beginning of a huge one', () => {
  const { opened, trial } = trialSocket();
  trial.open('wss://fleet.test/api/v2/events');
  const receive = (data) => opened[0].socket.dispatchEvent(Object.assign(new Event('message'), { data }));
  for (let index = 0; index < 1000; index += 1) receive(String(index));
  receive('x'.repeat(1_000_000));
  const { frames } = trial.get();
  expect(frames).toHaveLength(MAX_LOGGED_FRAMES);
  expect(frames[0].text).toHaveLength(10_001);
  expect(frames[1].text).toBe('999');
});
