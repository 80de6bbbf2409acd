import { useSelector } from '@xstate/react';
import { useMemo } from 'react';
import type { AnyActorRef, AnyStateMachine, SnapshotFrom } from 'xstate';
import type { Actor } from '#machines/runtime/actors';

function asSource({
  getSnapshot,
  snapshots$,
}: Actor<AnyStateMachine>): Pick<AnyActorRef, 'getSnapshot' | 'subscribe'> {
  return {
    getSnapshot,
    subscribe(observer) {
      const subscription = snapshots$.subscribe(observer);
      // `useSelector` calls this detached from its object.
      return { unsubscribe: () => subscription.unsubscribe() };
    },
  };
}

/** The state of a machine. Views ask it for tags, not for state paths. */
export function useSnapshot<Machine extends AnyStateMachine>(actor: Actor<Machine>): SnapshotFrom<Machine>;
export function useSnapshot<Machine extends AnyStateMachine>(
  actor?: Actor<Machine>,
): SnapshotFrom<Machine> | undefined;
export function useSnapshot(actor?: Actor<AnyStateMachine>): unknown {
  const source = useMemo(() => actor && asSource(actor), [actor]);
  return useSelector(source, (snapshot) => snapshot);
}
