import { useSelector } from '@xstate/react';
import { useMemo } from 'react';
import type { AnyStateMachine, SnapshotFrom } from 'xstate';
import type { Actor } from '#machines/runtime/actors';

/** The state of a machine. Views ask it for tags, not for state paths. */
export function useSnapshot<Machine extends AnyStateMachine>(actor: Actor<Machine>): SnapshotFrom<Machine>;
export function useSnapshot<Machine extends AnyStateMachine>(
  actor?: Actor<Machine>,
): SnapshotFrom<Machine> | undefined;
export function useSnapshot(actor?: Actor<AnyStateMachine>): unknown {
  const source = useMemo(
    () =>
      actor && {
        getSnapshot: actor.getSnapshot,
        subscribe: actor.snapshots$.subscribe.bind(actor.snapshots$),
      },
    [actor],
  );
  return useSelector(source, (snapshot) => snapshot);
}
