import type { AnyStateMachine, AnyStateNode, AnyTransitionDefinition, InspectionEvent } from 'xstate';
import { isTimer } from './paths';

const below = (node: AnyStateNode): AnyStateNode[] =>
  Object.values<AnyStateNode>(node.states).flatMap((child) => [child, ...below(child)]);

const transitionsOf = (node: AnyStateNode): AnyTransitionDefinition[] => [
  ...[...node.transitions.values()].flat(),
  ...(node.always ?? []),
];

const isWithin = (node: AnyStateNode | undefined, outer: AnyStateNode): boolean =>
  !!node && (node.id === outer.id || isWithin(node.parent, outer));

const isBusy = (node: AnyStateNode) => node.tags.includes('busy') || node.invoke.length > 0;

/** Neither a success nor the user's giving up counts as a way out. */
const isFailure = (type: string) => type === 'FAILED' || type.startsWith('xstate.error.') || isTimer(type);

/** `provide` builds the state nodes anew, so a transition is known by its place and not by its identity. */
function label(transition: AnyTransitionDefinition): string {
  const { source, eventType, guard, target } = transition;
  const siblings = transitionsOf(source).filter((other) => other.eventType === eventType);
  const branch = siblings.length > 1 ? ` #${siblings.indexOf(transition) + 1}` : '';
  const condition = typeof guard === 'string' ? ` [${guard}]` : '';
  return `${source.id}: ${eventType || 'always'}${branch}${condition} → ${target?.[0]?.id ?? 'stays'}`;
}

export type Coverage = ReturnType<typeof trackCoverage>;

/** Counts what running actors really did, from XState's inspection events. */
export function trackCoverage({ root }: AnyStateMachine) {
  const states = below(root);
  const transitions = [root, ...states].flatMap(transitionsOf);
  const taken = new Set<string>();
  const reached = new Set<string>();

  function reach(node: AnyStateNode | undefined): void {
    if (!node) return;
    reached.add(node.id);
    reach(node.parent);
  }

  const hasFailureExit = (node: AnyStateNode) =>
    transitions.some(
      (t) =>
        taken.has(label(t)) &&
        isFailure(t.eventType) &&
        (isWithin(t.source, node) || isWithin(node, t.source)) &&
        t.target?.some((target) => !isWithin(target, node)),
    );

  return {
    inspect: (inspected: InspectionEvent): void => {
      if ('snapshot' in inspected) Reflect.get(inspected.snapshot, '_nodes')?.forEach(reach);
      if (inspected.type !== '@xstate.microstep') return;
      for (const transition of inspected._transitions) {
        taken.add(label(transition));
        reach(transition.source);
      }
    },
    summarize: () => ({
      states: states.length,
      transitions: transitions.length,
      unreachable: states.map(({ id }) => id).filter((id) => !reached.has(id)),
      uncovered: transitions.map(label).filter((name) => !taken.has(name)),
      stuck: states.filter((node) => isBusy(node) && !hasFailureExit(node)).map(({ id }) => id),
    }),
  };
}
