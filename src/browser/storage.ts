import { fromEvent } from 'rxjs';
import type { Storage } from '#streams/environment';

/** Private modes and policies make even reading `localStorage` throw. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export const browserStorage: Storage = {
  get: (key) => attempt(() => localStorage.getItem(key)) ?? undefined,
  set: (key, value) => attempt(() => localStorage.setItem(key, value)),
  remove: (key) => attempt(() => localStorage.removeItem(key)),
  changes$: fromEvent(window, 'storage'),
};
