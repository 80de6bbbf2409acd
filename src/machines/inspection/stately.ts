import type { createBrowserInspector } from '@statelyai/inspect';
import type { Store } from '#streams/store';
import { MACHINES } from '../catalogue';
import type { Checkpoint } from '../replay';
import { actorsAt, type Recording } from './recording';

type StatelyInspector = ReturnType<typeof createBrowserInspector>;

/** Tells Stately's inspector of the running actors, and then of each new record. Returns the way to stop. */
export function feedStately(inspector: StatelyInspector, live: Store<Recording>): () => void {
  function announce(id: string, { machine: machineId, value, context }: Checkpoint): void {
    const logic = MACHINES.find((machine) => machine.id === machineId);
    const snapshot = { status: 'active' as const, value, context };
    const actor = { id, sessionId: id, logic, send: () => undefined, getSnapshot: () => snapshot };
    inspector.actor(actor, snapshot);
  }

  let lastSeq = 0;
  const unsubscribe = live.subscribe(() => {
    for (const { record, before, after } of live.get().steps.filter((step) => step.record.seq > lastSeq)) {
      const { seq, target, event } = record;
      lastSeq = seq;
      if (!after) continue;
      if (!before) announce(target, after);
      inspector.event(target, event);
      inspector.snapshot(target, { value: after.value, context: after.context }, { event });
    }
  });
  lastSeq = live.get().steps.at(-1)?.record.seq ?? 0;
  for (const { id, state, hasStopped } of actorsAt(live.get()).values()) if (!hasStopped) announce(id, state);

  return () => {
    unsubscribe();
    inspector.stop();
  };
}
