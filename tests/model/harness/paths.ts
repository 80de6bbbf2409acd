import { createShortestPathsGen, TestModel } from '@xstate/test';
import { type AnyMachineSnapshot, getNextTransitions, initialTransition, transition } from 'xstate';
import { type Model, TIME_PASSES } from './model';

const MAX_SITUATIONS_SEEN = 20_000;

export const isTimer = (eventType: string): boolean => eventType.startsWith('xstate.after.');

const awaitedBy = (snapshot: AnyMachineSnapshot) => getNextTransitions(snapshot).map((t) => t.eventType);

/** `createTestModel` refuses `invoke` and `after`, so the search runs over XState's pure functions instead. */
function pureLogic({ machine, samples }: Model, input: unknown): any {
  return {
    getInitialSnapshot: () => initialTransition(machine, input)[0],
    transition(snapshot, { type: name }) {
      const event = name === TIME_PASSES ? { type: awaitedBy(snapshot).find(isTimer) } : samples[name];
      return event.type ? transition(machine, snapshot, event)[0] : snapshot;
    },
  };
}

/** The steps worth trying. Only an effect that runs can finish or throw. */
function stepsFrom({ samples }: Model, snapshot: AnyMachineSnapshot) {
  if (snapshot.status !== 'active') return [];
  const awaited = awaitedBy(snapshot);
  if (new Set(awaited.filter(isTimer)).size > 1) {
    throw new Error(`Two timers run in ${JSON.stringify(snapshot.value)}; the harness follows one at a time`);
  }
  const canHappen = ({ type }) => !type.startsWith('xstate.') || awaited.includes(type);
  const names = Object.keys(samples).filter((name) => canHappen(samples[name]));
  return [...names, TIME_PASSES].map((type) => ({ type }));
}

function extend(logic, path, event) {
  const state = logic.transition(path.state, event);
  return { state, steps: [...path.steps, { state, event }], weight: path.weight + 1 };
}

/**
 * Shortest paths reach every situation but miss transitions, so each is extended by every step.
 * The steps that the machine ignores there share one path.
 */
function everyStepFromEverySituation(logic, options) {
  return createShortestPathsGen()(logic, options).flatMap(({ steps: [first, ...rest] }) => {
    // The search keeps one context for each situation, which may be that of another path.
    const state = logic.getInitialSnapshot();
    const origin = { state, steps: [{ ...first, state }], weight: 0 };
    const path = rest.reduce((head, { event }) => extend(logic, head, event), origin);
    const branches: unknown[] = [];
    let ignoring = path;
    for (const event of options.events(path.state)) {
      const branch = extend(logic, path, event);
      if (branch.state !== path.state) branches.push(branch);
      else ignoring = { ...ignoring, steps: [...ignoring.steps, { state: path.state, event }] };
    }
    return [ignoring, ...branches];
  });
}

export function generatePaths(model: Model, input: unknown) {
  const { situation = (context) => context } = model;
  let explored = 0;
  const serializeState = ({ value, context }) => {
    const name = JSON.stringify([value, situation(context)]);
    if (++explored < MAX_SITUATIONS_SEEN) return name;
    throw new Error(`The search does not end. Leave what grows out of the model's "situation": ${name}`);
  };
  const testModel = new TestModel<any, any, unknown>(pureLogic(model, input), {
    events: (snapshot) => stepsFrom(model, snapshot),
    serializeState,
  });
  return testModel.getPaths(everyStepFromEverySituation);
}
