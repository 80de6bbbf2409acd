import { assign, setup } from 'xstate';
import { type Failure, isRefusal, NO_REPLY } from '#api/failure';
import { REPLY_TIMEOUT_MS } from '#domain/constants';
import type { ReplyEvent } from '#streams/rest';
import { action, effect } from './effect';

/** Going back within a minute shows the rows at once. */
const KEEP_UNWATCHED_MS = 60_000;

export interface QueryInput {
  operation: string;
  /** The path and query of the request. */
  key: string;
  isList: boolean;
  /** Reads again this long after each outcome, while watched. */
  pollMs?: number;
}

interface QueryContext extends QueryInput {
  /** The reply, or its shelf handle. */
  data?: unknown;
  failure?: Failure;
}

type QueryEvent = { type: 'WATCH' } | { type: 'UNWATCH' } | { type: 'REFETCH' } | ReplyEvent;

const types: { input?: QueryInput; context?: QueryContext; events?: QueryEvent; tags?: 'busy' } = {};

const fetching = {
  tags: 'busy',
  invoke: { id: 'request', src: 'request' },
  after: { replyTimeout: { target: 'failed', actions: 'takeFailure' } },
} as const;

const settles = {
  REPLIED: { target: 'ready', actions: 'takeReply' },
  FAILED: { target: 'failed', actions: 'takeFailure' },
} as const;

export const queryMachine = setup({
  types,
  actors: { request: effect() },
  actions: {
    takeReply: assign({
      data: ({ event }) => ('reply' in event ? event.reply : undefined),
      failure: undefined,
    }),
    takeFailure: assign(({ context, event }) => {
      const failure = 'failure' in event ? event.failure : NO_REPLY;
      // A failed list is emptied. One thing stays through a passing fault, so that its open form does too.
      return { failure, data: context.isList || isRefusal(failure) ? undefined : context.data };
    }),
    clearFailure: assign({ failure: undefined }),
    evict: action(),
  },
  guards: {
    hasData: ({ context }) => context.data !== undefined,
    isPolled: ({ context }) => context.pollMs !== undefined,
  },
  delays: {
    replyTimeout: REPLY_TIMEOUT_MS,
    keepUnwatched: KEEP_UNWATCHED_MS,
    pollInterval: ({ context }) => context.pollMs ?? 0,
  },
}).createMachine({
  id: 'query',
  context: ({ input }) => input,
  initial: 'loading',
  on: { UNWATCH: '.unwatched' },
  states: {
    loading: { ...fetching, on: { ...settles, REFETCH: { target: 'loading', reenter: true } } },
    refreshing: { ...fetching, on: { ...settles, REFETCH: { target: 'refreshing', reenter: true } } },
    ready: { always: { guard: 'isPolled', target: 'polling' }, on: { REFETCH: 'refreshing' } },
    failed: { always: { guard: 'isPolled', target: 'polling' }, on: { REFETCH: 'retrying' } },
    polling: { after: { pollInterval: 'refreshing' }, on: { REFETCH: 'retrying' } },
    retrying: {
      entry: 'clearFailure',
      always: [{ guard: 'hasData', target: 'refreshing' }, { target: 'loading' }],
    },
    unwatched: {
      after: { keepUnwatched: { target: 'evicted', actions: 'evict' } },
      on: { WATCH: 'retrying' },
    },
    evicted: { type: 'final' },
  },
});
