// oxlint-disable-next-line no-restricted-imports -- This machine is pure. The server runs it, and the console draws it.
import { assign, setup } from 'xstate';

export const ROLLOUT_STATES = ['RUNNING', 'SOAKING', 'PAUSED', 'HALTED', 'CANCELLED', 'DONE'] as const;
export type RolloutState = (typeof ROLLOUT_STATES)[number];

export const ROLLOUT_ACTIONS = ['PAUSE', 'RESUME', 'RETRY', 'CANCEL'] as const;
export type RolloutAction = (typeof ROLLOUT_ACTIONS)[number];

export interface RolloutContext {
  /** From 1. The cars of this stage and of earlier ones may be sent the file. */
  stage: number;
  stageCount: number;
  maxErrorPercent: number;
  soakS: number;
  /** Unix seconds; 0 unless the stage has ended and the next has not begun. */
  soakUntil: number;
}

export type RolloutEvent =
  | { type: RolloutAction }
  | { type: 'COUNTED'; failed: number; tried: number }
  | { type: 'STAGE_ENDED' | 'NO_HARM'; now: number }
  | { type: 'HARM'; measure: string }
  | ({ type: 'REDRAWN' } & Omit<RolloutContext, 'soakUntil'>);

const types: {
  context?: RolloutContext;
  input?: Omit<RolloutContext, 'stage' | 'soakUntil'>;
  events?: RolloutEvent;
} = {};

const haltPastLimit = { guard: 'isPastLimit', target: 'HALTED' } as const;
const resume = [{ guard: 'wasSoaking', target: 'SOAKING' }, { target: 'RUNNING' }] as const;

/** It has no timer and no effect: the time comes in its events, so all of it is the state and the context that are stored. */
export const rolloutMachine = setup({
  types,
  guards: {
    isPastLimit: ({ context, event }) =>
      event.type === 'COUNTED' && 100 * event.failed > context.maxErrorPercent * event.tried,
    isLastStage: ({ context }) => context.stage === context.stageCount,
    hasSoaked: ({ context, event }) => 'now' in event && event.now >= context.soakUntil,
    wasSoaking: ({ context }) => context.soakUntil > 0,
  },
  actions: {
    beginSoak: assign({
      soakUntil: ({ context, event }) => ('now' in event ? event.now : 0) + context.soakS,
    }),
    endSoak: assign({ soakUntil: 0 }),
    nextStage: assign({ stage: ({ context }) => context.stage + 1 }),
    takeDraw: assign(({ event }) => {
      if (event.type !== 'REDRAWN') return {};
      const { type: _, ...draw } = event;
      return { ...draw, soakUntil: 0 };
    }),
  },
}).createMachine({
  id: 'rollout',
  context: ({ input }) => ({ ...input, stage: 1, soakUntil: 0 }),
  initial: 'RUNNING',
  states: {
    RUNNING: {
      on: {
        STAGE_ENDED: [
          { guard: 'isLastStage', target: 'DONE' },
          { target: 'SOAKING', actions: 'beginSoak' },
        ],
        COUNTED: haltPastLimit,
        PAUSE: 'PAUSED',
        CANCEL: 'CANCELLED',
        REDRAWN: { actions: 'takeDraw' },
        RETRY: { actions: 'endSoak' },
      },
    },
    SOAKING: {
      on: {
        NO_HARM: { guard: 'hasSoaked', target: 'RUNNING', actions: ['endSoak', 'nextStage'] },
        HARM: 'HALTED',
        COUNTED: haltPastLimit,
        PAUSE: 'PAUSED',
        CANCEL: 'CANCELLED',
        REDRAWN: { target: 'RUNNING', actions: 'takeDraw' },
        RETRY: { target: 'RUNNING', actions: 'endSoak' },
      },
    },
    PAUSED: {
      on: {
        RESUME: resume,
        COUNTED: haltPastLimit,
        CANCEL: 'CANCELLED',
        REDRAWN: { actions: 'takeDraw' },
        RETRY: { actions: 'endSoak' },
      },
    },
    HALTED: {
      on: {
        RESUME: resume,
        CANCEL: 'CANCELLED',
        REDRAWN: { actions: 'takeDraw' },
        RETRY: { target: 'RUNNING', actions: 'endSoak' },
      },
    },
    // Cars that were offline still get the file, and may still fail.
    DONE: {
      on: {
        COUNTED: haltPastLimit,
        CANCEL: 'CANCELLED',
        REDRAWN: { target: 'RUNNING', actions: 'takeDraw' },
        RETRY: 'RUNNING',
      },
    },
    CANCELLED: { type: 'final' },
  },
});

export const isSending = (state: string): boolean =>
  state === 'RUNNING' || state === 'SOAKING' || state === 'DONE';
