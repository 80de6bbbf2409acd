import { expect, test } from 'vitest';
import { assign, fromPromise, setup } from 'xstate';
import { NOTHING_ELSE } from './harness/judge';
import { starts } from './harness/model';
import { runModel } from './harness/run';

const LOADING = { invoke: { id: 'load', src: 'load', onDone: 'idle', onError: 'waiting' } };

const RULES = {
  loads: { in: 'idle', on: 'go', to: 'loading', does: [starts('load')] },
  finishes: { in: 'loading', on: 'done', to: 'idle' },
  waits: { in: 'loading', on: 'error', to: 'waiting' },
  retries: { in: 'waiting', after: 5000, to: 'loading', does: [starts('load')] },
};

/** Runs a small sound machine, with some of its states or rules replaced by faulty ones. */
function check(states = {}, rules = {}) {
  const machine = setup({
    actors: { load: fromPromise(async () => undefined) },
    actions: { beep: () => undefined },
    guards: { never: () => false },
  }).createMachine({
    id: 'tiny',
    context: { count: 0 },
    initial: 'idle',
    states: {
      idle: { on: { GO: 'loading' } },
      loading: LOADING,
      waiting: { after: { 5000: 'loading' } },
      ...states,
    },
  });
  const report = runModel({
    machine,
    samples: {
      go: { type: 'GO' },
      done: { type: 'xstate.done.actor.load', output: 1 },
      error: { type: 'xstate.error.actor.load', error: 'down' },
    },
    start: { to: 'idle' },
    effects: { load: ['loading'] },
    rules: { ...RULES, ...rules },
  });
  return { ...report, broken: [...report.broken.keys()] };
}

test('a sound machine passes, with its timer and both ends of its promise covered', () => {
  const clean = { broken: [], uncovered: [], unreachable: [], stuck: [], unusedRules: [] };
  expect(check()).toMatchObject({ states: 3, transitions: 4, ...clean });
});

test.for([
  ['an event with no sample', { on: { GO: 'loading', STOP: 'idle' } }, 'tiny.idle: STOP → tiny.idle'],
  ['a guarded branch', { on: { GO: [{ guard: 'never' }, 'loading'] } }, 'tiny.idle: GO #1 [never] → stays'],
  [
    'an eventless branch',
    { on: { GO: 'loading' }, always: { guard: 'never', target: 'waiting' } },
    'tiny.idle: always [never] → tiny.waiting',
  ],
])('%s is an uncovered transition', ([, idle, name]) => {
  expect(check({ idle }).uncovered).toEqual([name]);
});

test('a state that nothing leads to is unreachable', () => {
  expect(check({ orphan: {} }).unreachable).toEqual(['tiny.orphan']);
});

test.for([
  ['only a success leaves', { invoke: { id: 'load', src: 'load', onDone: 'idle' } }],
  ['only the user leaves', { tags: 'busy', on: { GO: 'idle' } }],
  [
    'a failure only repeats',
    { invoke: { ...LOADING.invoke, onError: { target: 'loading', reenter: true } } },
  ],
  ['its exit is never open', { invoke: { ...LOADING.invoke, onError: { guard: 'never', target: 'idle' } } }],
])('a busy state is stuck when %s', ([, loading]) => {
  expect(check({ loading }).stuck).toEqual(['tiny.loading']);
});

test.for([4999, 5001])('a retry at %i ms breaks the rule of 5,000', (ms) => {
  expect(check({ waiting: { after: { [ms]: 'loading' } } }).broken).toEqual(['retries']);
});

test('an action or a second request that no rule asks for is caught', () => {
  expect(check({ loading: { ...LOADING, entry: 'beep' } }).broken).toEqual(['loads']);
  const repeating = { ...LOADING, on: { GO: { target: 'loading', reenter: true } } };
  expect(check({ loading: repeating }).broken).toEqual([NOTHING_ELSE]);
});

test('a rule that never applies is reported', () => {
  expect(check({}, { idles: { in: 'idle', on: 'done' } }).unusedRules).toEqual(['idles']);
});

test('a counter that makes the search endless is refused with the remedy', () => {
  const idle = { on: { GO: { actions: assign(({ context }) => ({ count: context.count + 1 })) } } };
  expect(() => check({ idle })).toThrow('"situation"');
});
