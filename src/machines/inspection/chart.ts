/** A machine as plain data, for the visualizer and for the diagrams in the docs. */
import type { AnyStateMachine, AnyStateNode, AnyTransitionDefinition, StateValue } from 'xstate';

export interface ChartState {
  id: string;
  name: string;
  /** The names from the top down, joined with dots. Empty for the machine itself. */
  path: string;
  isFinal: boolean;
  /** The id of the child that is entered first. */
  initial?: string;
  /** The effects that run while the state is active. */
  effects: string[];
  children: ChartState[];
}

export interface ChartTransition {
  id: string;
  source: string;
  /** Absent when the transition only runs actions. */
  target?: string;
  kind: 'event' | 'after' | 'always';
  trigger: string;
  /** `else` for the last of several alternatives. */
  guard?: string;
  actions: string[];
}

export interface Chart {
  root: ChartState;
  transitions: ChartTransition[];
}

function nameOf(part: unknown): string {
  if (typeof part === 'string') return part;
  return typeof part === 'object' && part && 'type' in part ? String(part.type) : 'inline';
}

function alternativesOf({ source, eventType }: AnyTransitionDefinition): AnyTransitionDefinition[] {
  return (eventType ? source.transitions.get(eventType) : source.always) ?? [];
}

export function transitionId(transition: AnyTransitionDefinition): string {
  const { source, eventType } = transition;
  return `${source.id} ${eventType || 'always'} ${alternativesOf(transition).indexOf(transition)}`;
}

/** The name of the delay, if this is the type of a timer's event. */
export function delayOf(eventType: string): string | undefined {
  return /^xstate\.after\.([^.]+)/.exec(eventType)?.[1];
}

function triggerOf({
  source,
  eventType,
}: AnyTransitionDefinition): Pick<ChartTransition, 'kind' | 'trigger'> {
  if (!eventType) return { kind: 'always', trigger: 'always' };
  const delay = delayOf(eventType);
  if (!delay) return { kind: 'event', trigger: eventType };
  const ms: unknown = source.machine.implementations.delays[delay];
  return { kind: 'after', trigger: `after ${delay}${typeof ms === 'number' ? ` ${ms / 1000}s` : ''}` };
}

function transitionsOf(node: AnyStateNode): ChartTransition[] {
  const own = [...node.transitions.values(), node.always ?? []].flat().map((transition) => {
    const otherwise = alternativesOf(transition).length > 1 ? 'else' : undefined;
    return {
      id: transitionId(transition),
      source: node.id,
      target: transition.target?.[0]?.id,
      ...triggerOf(transition),
      guard: transition.guard ? nameOf(transition.guard) : otherwise,
      actions: transition.actions.map(nameOf),
    };
  });
  return [...own, ...Object.values(node.states).flatMap(transitionsOf)];
}

function stateOf(node: AnyStateNode): ChartState {
  return {
    id: node.id,
    name: node.key,
    path: node.path.join('.'),
    isFinal: node.type === 'final',
    initial: node.type === 'compound' ? node.initial.target[0]?.id : undefined,
    effects: node.invoke.map(({ id }) => id),
    children: Object.values(node.states).map(stateOf),
  };
}

export function chartOf(machine: AnyStateMachine): Chart {
  return { root: stateOf(machine.root), transitions: transitionsOf(machine.root) };
}

export function statesIn(state: ChartState): ChartState[] {
  return [state, ...state.children.flatMap(statesIn)];
}

export function isInside(state: ChartState, id: string | undefined): boolean {
  return state.children.flatMap(statesIn).some((descendant) => descendant.id === id);
}

export function labelOf({ trigger, guard }: ChartTransition): string {
  return guard ? `${trigger} [${guard}]` : trigger;
}

/** The paths of the innermost active states, such as `signedIn.fresh`. */
export function activePaths(value: StateValue | undefined): string[] {
  if (typeof value === 'string') return [value];
  return Object.entries(value ?? {}).flatMap(([name, inner]) => {
    const paths = activePaths(inner);
    return paths.length > 0 ? paths.map((path) => `${name}.${path}`) : [name];
  });
}

export function stateText(value: StateValue | undefined): string {
  return activePaths(value).join(', ');
}
