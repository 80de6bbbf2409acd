import { BehaviorSubject, Subject } from 'rxjs';

/** One browser's local storage. As in a browser, a tab hears only of the others' changes, and later. */
export function createSharedStorage() {
  const items = new Map<string, string>();
  const tabs = new Set<Subject<void>>();
  const state = { isBlocked: false, isFull: false, announces: true };

  function forTab() {
    const changes$ = new Subject<void>();
    tabs.add(changes$);
    function announce() {
      if (!state.announces) return;
      for (const other of tabs) if (other !== changes$) queueMicrotask(() => other.next());
    }
    return {
      changes$,
      get: (key: string) => (state.isBlocked ? undefined : items.get(key)),
      set(key: string, value: string) {
        if (state.isBlocked || state.isFull || items.get(key) === value) return;
        items.set(key, value);
        announce();
      },
      remove(key: string) {
        if (!state.isBlocked && items.delete(key)) announce();
      },
    };
  }

  return Object.assign(state, { items, forTab, announce: () => tabs.forEach((tab) => tab.next()) });
}

export function createControlledPage() {
  const isVisible$ = new BehaviorSubject(true);
  const networkReturned$ = new Subject<void>();
  const reloads: string[] = [];
  let isOnline = true;
  return {
    isVisible$,
    networkReturned$,
    reloads,
    isOnline: () => isOnline,
    reload: (code: string) => void reloads.push(code),
    setVisible: (isVisible: boolean) => isVisible$.next(isVisible),
    setOnline(value: boolean) {
      isOnline = value;
      if (value) networkReturned$.next();
    },
  };
}
