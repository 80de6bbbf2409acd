import { type AnyStateMachine, assign } from 'xstate';

/** The machine with one named part broken: a guard stuck, a delay off by 1 ms, an assignment left out. */
export function sweep(machine: AnyStateMachine): [fault: string, mutant: AnyStateMachine][] {
  const { guards, delays, actions } = machine.implementations;
  const broken = (kind: string, name: string, how: string, part: unknown): [string, AnyStateMachine] => [
    `${name} ${how}`,
    machine.provide({ [kind]: { [name]: part } }),
  ];
  const shifted = (delay, ms: number) => (args) => (typeof delay === 'function' ? delay(args) : delay) + ms;

  return [
    ...Object.keys(guards).flatMap((name) => [
      broken('guards', name, 'always holds', () => true),
      broken('guards', name, 'never holds', () => false),
    ]),
    ...Object.entries(delays).flatMap(([name, delay]) => [
      broken('delays', name, 'is 1 ms early', shifted(delay, -1)),
      broken('delays', name, 'is 1 ms late', shifted(delay, 1)),
    ]),
    ...Object.entries<any>(actions)
      .filter(([, action]) => action.type === 'xstate.assign')
      .map(([name]) => broken('actions', name, 'assigns nothing', assign({}))),
  ];
}
