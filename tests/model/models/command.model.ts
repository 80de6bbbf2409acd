import { commandMachine } from '#machines/command';
import { defineModel, starts } from '../harness/model';
import { failed, NO_CONNECTION, replied, SERVER_FAULT } from './replies';

const ENDED = ['answered', 'failed', 'outcomeUnknown'];

export default defineModel({
  machine: commandMachine,
  samples: {
    'ask to unlock': { type: 'ASK', command: 'UNLOCK', carName: 'Senat' },
    'ask to beep': { type: 'ASK', command: 'BEEP', carName: 'Senat' },
    confirm: { type: 'CONFIRM', isOnline: true, now: 1000 },
    'confirm offline': { type: 'CONFIRM', isOnline: false, now: 2000 },
    cancel: { type: 'CANCEL' },
    'open the panel': { type: 'WATCH' },
    'leave the panel': { type: 'UNWATCH' },
    'the car answers': replied({ status: 'RESULT_OK' }),
    'the car refuses': failed({ code: 'ECommandResponseLowFuel', status: 400 }),
    'the request never leaves': failed({ ...NO_CONNECTION, unsent: true }),
    'the connection breaks': failed(NO_CONNECTION),
    'a gateway answers 503': failed(SERVER_FAULT),
    'the server gives up on the car': failed({ code: 'ECommandSendTimeOut', status: 504 }),
  },
  start: { to: 'idle', sets: { isWatched: false, result: undefined } },
  effects: { send: ['sending'] },
  tags: { confirming: ['confirming'], busy: ['sending'], ended: ENDED },
  rules: {
    'asks before it sends, and forgets the last result': {
      in: ['idle', ...ENDED],
      on: ['ask to unlock', 'ask to beep'],
      to: 'confirming',
      sets: (_, { command }) => ({ command, carName: 'Senat', result: undefined }),
    },
    'sends the confirmed command once': {
      in: 'confirming',
      on: 'confirm',
      to: 'sending',
      does: ({ command }) => [starts('send', { command })],
      sets: { sentAt: 1000 },
    },
    'never sends a second command': {
      in: ['sending', ...ENDED],
      on: ['confirm', 'ask to unlock', 'ask to beep'],
    },
    'fails at once when offline, and sends nothing': {
      in: 'confirming',
      on: 'confirm offline',
      to: 'failed',
      does: ['report'],
      sets: { sentAt: 2000, result: { kind: 'failed', code: 'EOffline' } },
    },
    'sends nothing when cancelled': { in: 'confirming', on: 'cancel', to: 'idle' },
    'drops the question when the user leaves': {
      in: 'confirming',
      on: 'leave the panel',
      to: 'idle',
      sets: { isWatched: false },
    },
    'carries on when the user leaves': { on: 'leave the panel', sets: { isWatched: false } },
    'knows that a panel shows the result': { on: 'open the panel', sets: { isWatched: true } },
    'reports the answer of the car': {
      in: 'sending',
      on: 'the car answers',
      to: 'answered',
      does: ['report'],
      sets: { result: { kind: 'answered', code: 'RESULT_OK' } },
    },
    'reports a failure when the command certainly did not happen': {
      in: 'sending',
      on: ['the car refuses', 'the request never leaves'],
      to: 'failed',
      does: ['report'],
      sets: (_, { failure }) => ({ result: { kind: 'failed', code: failure.code } }),
    },
    'says "outcome unknown" when the car may have obeyed': {
      in: 'sending',
      on: ['the connection breaks', 'a gateway answers 503', 'the server gives up on the car'],
      to: 'outcomeUnknown',
      does: ['report'],
      sets: (_, { failure }) => ({ result: { kind: 'unknown', code: failure.code } }),
    },
    'says "outcome unknown" after 45 s of silence': {
      in: 'sending',
      after: 45_000,
      to: 'outcomeUnknown',
      does: ['report'],
      sets: { result: { kind: 'unknown', code: 'EConnection' } },
    },
  },
});
