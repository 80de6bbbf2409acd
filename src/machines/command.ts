import { assign, setup } from 'xstate';
import { leavesOutcomeUnknown, NO_REPLY } from '#api/failure';
import { COMMAND_TIMEOUT_MS } from '#domain/constants';
import type { ReplyEvent } from '#streams/rest';
import { action, effect } from './effect';

export interface CommandResult {
  kind: 'answered' | 'failed' | 'unknown';
  /** The car's status when it answered, else an error code. */
  code: string;
}

export interface CommandContext {
  command: string;
  carName: string;
  /** The server's time at confirmation: what the car reports from then on is news. */
  sentAt: number;
  result?: CommandResult;
  /** A panel shows the result, so no toast does. */
  isWatched: boolean;
}

type CommandEvent =
  | { type: 'ASK'; command: string; carName: string }
  | { type: 'CONFIRM'; isOnline: boolean; now: number }
  | { type: 'CANCEL' }
  | { type: 'WATCH' }
  | { type: 'UNWATCH' }
  | ReplyEvent<{ status: string }>;

const types: { context?: CommandContext; events?: CommandEvent; tags?: 'confirming' | 'busy' | 'ended' } = {};

const ended = { tags: 'ended', entry: 'report', on: { ASK: 'confirming' } } as const;

/** One per car and kind of command. A command goes out once, after a confirmation, and is never repeated or queued. */
export const commandMachine = setup({
  types,
  actors: { send: effect<{ command: string }>() },
  actions: {
    takeCommand: assign(({ event }) =>
      event.type === 'ASK' ? { command: event.command, carName: event.carName, result: undefined } : {},
    ),
    noteTime: assign({ sentAt: ({ event }) => (event.type === 'CONFIRM' ? event.now : 0) }),
    noteAnswer: assign({
      result: ({ event }) => ({
        kind: 'answered' as const,
        code: 'reply' in event ? event.reply.status : '',
      }),
    }),
    noteFailure: assign({
      result: ({ event }) => ({
        kind: 'failed' as const,
        code: 'failure' in event ? event.failure.code : 'EOffline',
      }),
    }),
    noteUnknown: assign({
      result: ({ event }) => ({
        kind: 'unknown' as const,
        code: ('failure' in event ? event.failure : NO_REPLY).code,
      }),
    }),
    noteWatcher: assign({ isWatched: ({ event }) => event.type === 'WATCH' }),
    report: action(),
  },
  guards: {
    isOffline: ({ event }) => event.type === 'CONFIRM' && !event.isOnline,
    mayHaveHappened: ({ event }) => event.type === 'FAILED' && leavesOutcomeUnknown(event.failure),
  },
  delays: { commandTimeout: COMMAND_TIMEOUT_MS },
}).createMachine({
  id: 'command',
  context: { command: '', carName: '', sentAt: 0, isWatched: false },
  initial: 'idle',
  on: { WATCH: { actions: 'noteWatcher' }, UNWATCH: { actions: 'noteWatcher' } },
  states: {
    idle: { on: { ASK: 'confirming' } },
    confirming: {
      tags: 'confirming',
      entry: 'takeCommand',
      on: {
        CONFIRM: [
          { guard: 'isOffline', target: 'failed', actions: ['noteTime', 'noteFailure'] },
          { target: 'sending', actions: 'noteTime' },
        ],
        CANCEL: 'idle',
        UNWATCH: { target: 'idle', actions: 'noteWatcher' },
      },
    },
    sending: {
      tags: 'busy',
      invoke: { id: 'send', src: 'send', input: ({ context }) => ({ command: context.command }) },
      after: { commandTimeout: { target: 'outcomeUnknown', actions: 'noteUnknown' } },
      on: {
        REPLIED: { target: 'answered', actions: 'noteAnswer' },
        FAILED: [
          { guard: 'mayHaveHappened', target: 'outcomeUnknown', actions: 'noteUnknown' },
          { target: 'failed', actions: 'noteFailure' },
        ],
      },
    },
    answered: ended,
    failed: ended,
    outcomeUnknown: ended,
  },
});
