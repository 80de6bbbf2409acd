import { assign, setup } from 'xstate';
import { type Failure, NO_REPLY } from '#api/failure';
import { REPLY_TIMEOUT_MS } from '#domain/constants';
import type { ReplyEvent } from '#streams/rest';
import { action, effect } from './effect';

/** What the machine sees of a page. The rows themselves go to whoever collects them. */
export interface PageSummary {
  size: number;
  skipped: number;
  hasMore: boolean;
  cursor: string;
  /** The share of the whole that is in, from 0 to 1, when that can be told. */
  progress?: number;
}

export interface TrackContext {
  /** The path and query being loaded. */
  key: string;
  /** The cursors asked for so far; the last is the current one. */
  cursors: string[];
  size: number;
  skipped: number;
  progress?: number;
  failure?: Failure;
}

type TrackEvent = { type: 'LOAD'; key: string } | { type: 'CANCEL' } | ReplyEvent<PageSummary>;

const types: { context?: TrackContext; events?: TrackEvent; tags?: 'busy' | 'ready' | 'cancelled' } = {};

const EMPTY: TrackContext = {
  key: '',
  cursors: [],
  size: 0,
  skipped: 0,
  progress: undefined,
  failure: undefined,
};

/** Loads a paged list to its end and publishes it once, whole: a track, a history or the fleet. */
export const trackMachine = setup({
  types,
  actors: { page: effect<{ cursor: string | undefined }>() },
  actions: {
    begin: assign(({ event }) => ({ ...EMPTY, key: event.type === 'LOAD' ? event.key : '' })),
    takePage: assign(({ context, event }) => {
      if (event.type !== 'REPLIED') return {};
      const { size, skipped, cursor, progress } = event.reply;
      const cursors = [...context.cursors, cursor];
      return { size: context.size + size, skipped: context.skipped + skipped, cursors, progress };
    }),
    takeFailure: assign({ failure: ({ event }) => ('failure' in event ? event.failure : NO_REPLY) }),
    blameCursor: assign({ failure: { code: 'ECursor' } }),
    restart: action(),
    publish: action(),
    discard: action(),
  },
  guards: {
    isLastPage: ({ event }) => event.type === 'REPLIED' && !event.reply.hasMore,
    isCursorStuck: ({ context, event }) =>
      event.type === 'REPLIED' && (!event.reply.cursor || context.cursors.includes(event.reply.cursor)),
  },
  delays: { replyTimeout: REPLY_TIMEOUT_MS },
}).createMachine({
  id: 'track',
  context: EMPTY,
  initial: 'idle',
  on: { LOAD: { target: '.loading', actions: ['begin', 'restart'] } },
  states: {
    idle: {},
    loading: {
      tags: 'busy',
      invoke: { id: 'page', src: 'page', input: ({ context }) => ({ cursor: context.cursors.at(-1) }) },
      after: { replyTimeout: { target: 'failed', actions: 'takeFailure' } },
      on: {
        REPLIED: [
          { guard: 'isLastPage', target: 'ready', actions: 'takePage' },
          { guard: 'isCursorStuck', target: 'failed', actions: 'blameCursor' },
          { target: 'loading', reenter: true, actions: 'takePage' },
        ],
        FAILED: { target: 'failed', actions: 'takeFailure' },
        CANCEL: 'cancelled',
      },
    },
    ready: { tags: 'ready', entry: 'publish' },
    failed: { entry: 'discard' },
    cancelled: { tags: 'cancelled', entry: 'discard' },
  },
});
