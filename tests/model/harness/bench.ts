import { type AnyStateMachine, createActor, fromCallback, SimulatedClock, type StateValue } from 'xstate';
import type { Coverage } from './coverage';
import type { Deed } from './model';

const mapEntries = (entries, make) => Object.fromEntries(entries.map(([name]) => [name, make(name)]));

export function nameOf(value: StateValue = ''): string {
  if (typeof value === 'string') return value;
  return Object.entries(value)
    .map(([parent, child]) => `${parent}.${nameOf(child)}`)
    .join(' & ');
}

/** The production machine as a running actor, on a simulated clock, with recorders for the outside world. */
export function createBench(machine: AnyStateMachine, input: unknown, coverage: Coverage) {
  const clock = new SimulatedClock();
  const deeds: Deed[] = [];
  const running: string[] = [];
  const { actors, actions } = machine.implementations;
  // `assign` and the other built-in actions are part of the machine.
  const outsideActions = Object.entries<any>(actions).filter(([, action]) => !('resolve' in action));

  const recordEffect = (name: string) =>
    fromCallback((effect) => {
      deeds.push({ starts: name, input: effect.input });
      running.push(name);
      return () => void running.splice(running.indexOf(name), 1);
    });
  const provided = machine.provide({
    actors: mapEntries(Object.entries(actors), recordEffect),
    actions: mapEntries(outsideActions, (name) => () => deeds.push(name)),
  });
  const actor = createActor(provided, { input, clock, inspect: coverage.inspect });
  // A crash is read from the snapshot; with no listener XState would throw it outside the test.
  actor.subscribe({ error: () => undefined });

  return { actor, clock, running, takeDeeds: () => deeds.splice(0) };
}
