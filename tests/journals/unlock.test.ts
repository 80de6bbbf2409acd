// Made by `npm run journal:test`. If the journal shows a bug, change the expectations to what is right.
import { expect, test } from 'vitest';
import { loadJournal } from '../support/journal';

const replay = await loadJournal(new URL('./unlock.json', import.meta.url));

test('socket#1 does what was recorded', () => {
  const { states, context } = replay('socket#1');
  expect(states).toEqual([
    '1 actor.started → closed',
    '2 VISIBILITY_CHANGED → closed',
    '7 CONNECT → linked.connecting',
    '8 OPENED → linked.open',
    '14 CLOSED → waiting',
    '15 xstate.after.retryDelay.waiting → linked.connecting',
    '16 OPENED → linked.open',
  ]);
  expect(context).toMatchObject({ userUuid: 'anna', hasDropped: true, isPageVisible: true });
});

test('session#1 does what was recorded', () => {
  const { states, context } = replay('session#1');
  expect(states).toEqual([
    '3 actor.started → restoring',
    '4 TOKENS_GONE → signedOut.idle',
    '5 SIGN_IN → signedOut.signingIn',
    '6 REPLIED → signedIn.fresh',
  ]);
  expect(context).toMatchObject({
    ordinal: 1,
    now: 1772452800,
    tokens: {
      uuid: 'anna',
      access: 'vault:k0adowwfri:3',
      refresh: 'vault:k0adowwfri:4',
      accessExpiresAt: 1772453700,
      refreshExpiresAt: 1772539200,
      receivedAt: 1772452800,
    },
  });
});

test('command#1 does what was recorded', () => {
  const { states, context } = replay('command#1');
  expect(states).toEqual([
    '9 actor.started → idle',
    '10 ASK → confirming',
    '11 CONFIRM → sending',
    '12 REPLIED → answered',
  ]);
  expect(context).toMatchObject({
    command: 'UNLOCK',
    carName: 'Аврора 012',
    sentAt: 1772452803,
    isWatched: false,
    result: { kind: 'answered', code: 'RESULT_OK' },
  });
});
