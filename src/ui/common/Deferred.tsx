import { type ReactNode, useDeferredValue } from 'react';

/** Lets the rest of the page answer a keystroke first, and renders its children after that. */
export function Deferred({ children }: { children: ReactNode }): ReactNode {
  return useDeferredValue(children);
}
