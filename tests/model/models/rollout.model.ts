import { rolloutMachine } from '#domain/rollouts/rolloutMachine';
import { defineModel } from '../harness/model';

const draw = { stage: 1, stageCount: 3, maxErrorPercent: 10, soakS: 60 };
const LIVE = ['RUNNING', 'SOAKING', 'PAUSED', 'HALTED', 'DONE'];

export default defineModel({
  machine: rolloutMachine,
  inputs: {
    staged: { stageCount: 2, maxErrorPercent: 10, soakS: 60 },
    'at once': { stageCount: 1, maxErrorPercent: 10, soakS: 60 },
  },
  samples: {
    '10 of 100 have failed': { type: 'COUNTED', failed: 10, tried: 100 },
    '11 of 100 have failed': { type: 'COUNTED', failed: 11, tried: 100 },
    'the stage ends': { type: 'STAGE_ENDED', now: 1000 },
    'no harm after 59 s': { type: 'NO_HARM', now: 1059 },
    'no harm after 60 s': { type: 'NO_HARM', now: 1060 },
    'a clear harm': { type: 'HARM', measure: 'DROPS' },
    pause: { type: 'PAUSE' },
    resume: { type: 'RESUME' },
    retry: { type: 'RETRY' },
    cancel: { type: 'CANCEL' },
    'cars are added': { type: 'REDRAWN', ...draw },
  },
  // A broken machine may count stages without end.
  situation: (context) => ({ ...context, stage: Math.min(context.stage, context.stageCount + 1) }),
  start: { to: 'RUNNING', sets: { stage: 1, soakUntil: 0 } },
  rules: {
    'halts past the limit and not at it, also when paused or done': {
      in: ['RUNNING', 'SOAKING', 'PAUSED', 'DONE'],
      on: '11 of 100 have failed',
      to: 'HALTED',
    },
    'is done after the last stage, with no soak': {
      in: 'RUNNING',
      on: 'the stage ends',
      if: ({ stage, stageCount }) => stage === stageCount,
      to: 'DONE',
    },
    'soaks after any other stage': {
      in: 'RUNNING',
      on: 'the stage ends',
      to: 'SOAKING',
      sets: { soakUntil: 1060 },
    },
    'begins the next stage only when the whole soak has shown no harm': {
      in: 'SOAKING',
      on: 'no harm after 60 s',
      to: 'RUNNING',
      sets: ({ stage }) => ({ stage: stage + 1, soakUntil: 0 }),
    },
    'halts on a clear harm': { in: 'SOAKING', on: 'a clear harm', to: 'HALTED' },
    pauses: { in: ['RUNNING', 'SOAKING'], on: 'pause', to: 'PAUSED' },
    'resumes where it was': {
      in: ['PAUSED', 'HALTED'],
      on: 'resume',
      to: ({ soakUntil }) => (soakUntil ? 'SOAKING' : 'RUNNING'),
    },
    'stays paused through a retry': { in: 'PAUSED', on: 'retry', sets: { soakUntil: 0 } },
    'sends again on a retry, and soaks anew': {
      in: LIVE,
      on: 'retry',
      to: 'RUNNING',
      sets: { soakUntil: 0 },
    },
    'is not set going by added cars': {
      in: ['PAUSED', 'HALTED'],
      on: 'cars are added',
      sets: { ...draw, soakUntil: 0 },
    },
    'takes added cars through the stages': {
      in: LIVE,
      on: 'cars are added',
      to: 'RUNNING',
      sets: { ...draw, soakUntil: 0 },
    },
    'is cancelled for good': { in: LIVE, on: 'cancel', to: 'CANCELLED' },
  },
});
