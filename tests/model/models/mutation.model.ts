import { mutationMachine } from '#machines/mutation';
import { defineModel, starts } from '../harness/model';
import { failed, FORBIDDEN, NO_CONNECTION, replied } from './replies';

const CANCELLED = { failure: { code: 'ECancelled' } };

const write = {
  operation: 'write',
  args: {},
  needsConfirmation: false,
  isFailureShown: false,
  timeoutMs: 20_000,
};
const reportsOnce = ({ isFailureShown }) =>
  isFailureShown ? ['invalidate'] : ['invalidate', 'toastFailure'];

export default defineModel({
  machine: mutationMachine,
  inputs: {
    'a deletion': { ...write, needsConfirmation: true },
    "a form's save": { ...write, isFailureShown: true },
    'an upload': { ...write, timeoutMs: 600_000 },
  },
  samples: {
    confirm: { type: 'CONFIRM' },
    cancel: { type: 'CANCEL' },
    'leave the page': { type: 'ABANDON' },
    'the server agrees': replied({ uuid: 'new' }),
    'the server refuses': failed(FORBIDDEN),
  },
  start: {
    to: ({ needsConfirmation }) => (needsConfirmation ? 'confirming' : 'running'),
    does: ({ needsConfirmation }) => (needsConfirmation ? [] : [starts('request')]),
    sets: { reply: undefined, failure: undefined },
  },
  effects: { request: ['running'] },
  tags: { confirming: ['confirming'], busy: ['running'] },
  rules: {
    'writes after the confirmation': {
      in: 'confirming',
      on: 'confirm',
      to: 'running',
      does: [starts('request')],
    },
    'never writes twice': { in: 'running', on: 'confirm' },
    'writes nothing when the question is dismissed': {
      in: 'confirming',
      on: ['cancel', 'leave the page'],
      to: 'cancelled',
      sets: CANCELLED,
    },
    'invalidates and reports a success': {
      in: 'running',
      on: 'the server agrees',
      to: 'succeeded',
      does: ['invalidate', 'toastSuccess'],
      sets: { reply: { uuid: 'new' } },
    },
    'shows a failure once: in its form, or else in a toast': {
      in: 'running',
      on: 'the server refuses',
      to: 'failed',
      does: reportsOnce,
      sets: { failure: FORBIDDEN },
    },
    'invalidates also when the reply is lost': {
      in: 'running',
      after: ({ timeoutMs }) => timeoutMs,
      to: 'failed',
      does: reportsOnce,
      sets: { failure: NO_CONNECTION },
    },
    'invalidates, with no toast, when cancelled on the way': {
      in: 'running',
      on: 'cancel',
      to: 'cancelled',
      does: ['invalidate'],
      sets: CANCELLED,
    },
    'outlives its page, and leaves a failure to the toast': {
      in: 'running',
      on: 'leave the page',
      sets: { isFailureShown: false },
    },
  },
});
