import { useSyncExternalStore } from 'react';

let stack: HTMLDialogElement[] = [];
const listeners = new Set<() => void>();

function update(next: HTMLDialogElement[]): void {
  stack = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function registerModal(dialog: HTMLDialogElement): () => void {
  update([...stack, dialog]);
  return () => update(stack.filter((other) => other !== dialog));
}

/** Everything outside the top modal is inert, so what must stay usable has to move into it. */
export function useTopModal(): HTMLDialogElement | undefined {
  return useSyncExternalStore(subscribe, () => stack.at(-1));
}
