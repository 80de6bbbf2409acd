import { assign, setup } from 'xstate';
import { CANCELLED, type Failure, NO_REPLY } from '#api/failure';
import type { ReplyEvent } from '#streams/rest';
import { action, effect } from './effect';

export interface MutationInput {
  operation: string;
  /** With vault and shelf handles in place of secrets and files. */
  args: unknown;
  needsConfirmation: boolean;
  /** A form or a panel shows the failure itself, so no toast does. */
  isFailureShown: boolean;
  timeoutMs: number;
}

interface MutationContext extends MutationInput {
  reply?: unknown;
  failure?: Failure;
}

type MutationEvent =
  | { type: 'CONFIRM' }
  | { type: 'CANCEL' }
  /** The view that started the write has gone. */
  | { type: 'ABANDON' }
  | ReplyEvent;

const types: {
  input?: MutationInput;
  context?: MutationContext;
  events?: MutationEvent;
  tags?: 'confirming' | 'busy';
} = {};

export const mutationMachine = setup({
  types,
  actors: { request: effect() },
  actions: {
    takeReply: assign({ reply: ({ event }) => ('reply' in event ? event.reply : undefined) }),
    takeFailure: assign({ failure: ({ event }) => ('failure' in event ? event.failure : NO_REPLY) }),
    noteCancel: assign({ failure: CANCELLED }),
    leaveToToast: assign({ isFailureShown: false }),
    invalidate: action(),
    toastSuccess: action(),
    toastFailure: action(),
  },
  guards: {
    needsConfirmation: ({ context }) => context.needsConfirmation,
    isFailureShown: ({ context }) => context.isFailureShown,
  },
  delays: { replyTimeout: ({ context }) => context.timeoutMs },
}).createMachine({
  id: 'mutation',
  context: ({ input }) => input,
  initial: 'starting',
  states: {
    starting: { always: [{ guard: 'needsConfirmation', target: 'confirming' }, { target: 'running' }] },
    confirming: { tags: 'confirming', on: { CONFIRM: 'running', CANCEL: 'cancelled', ABANDON: 'cancelled' } },
    running: {
      tags: 'busy',
      invoke: { id: 'request', src: 'request' },
      // However it ends, the server may have made the change.
      exit: 'invalidate',
      after: { replyTimeout: { target: 'reporting', actions: 'takeFailure' } },
      on: {
        REPLIED: { target: 'succeeded', actions: ['takeReply', 'toastSuccess'] },
        FAILED: { target: 'reporting', actions: 'takeFailure' },
        CANCEL: 'cancelled',
        ABANDON: { actions: 'leaveToToast' },
      },
    },
    reporting: {
      always: [
        { guard: 'isFailureShown', target: 'failed' },
        { target: 'failed', actions: 'toastFailure' },
      ],
    },
    succeeded: { type: 'final' },
    failed: { type: 'final' },
    cancelled: { type: 'final', entry: 'noteCancel' },
  },
});
