import * as t from 'io-ts';
import { parseJson } from '#api/json';
import type { Storage } from './environment';
import { createStore, type Store } from './store';
import { READ_ALERTS_KEY } from './storedSession';

/** Several times what the feed holds. */
const MAX_KEYS = 500;

const Stored = t.type({ user: t.string, keys: t.array(t.string) });

export interface ReadAlerts extends Store<ReadonlySet<string>> {
  add: (keys: readonly string[]) => void;
}

/** The keys of the alerts that a user has read, shared between tabs. Keys, since an alert may arrive late. */
export function createReadAlerts(storage: Storage, user: string): ReadAlerts {
  function stored(): string[] {
    const value = parseJson(storage.get(READ_ALERTS_KEY) ?? '');
    return Stored.is(value) && value.user === user ? value.keys : [];
  }

  const read = createStore<ReadonlySet<string>>(new Set(stored()));
  const joined = (more: readonly string[]): string[] =>
    [...new Set([...read.get(), ...stored(), ...more])].slice(-MAX_KEYS);

  return {
    get: read.get,
    subscribe(listener) {
      const unsubscribe = read.subscribe(listener);
      const following = storage.changes$.subscribe(() => read.set(new Set(joined([]))));
      return () => {
        unsubscribe();
        following.unsubscribe();
      };
    },
    add(added) {
      const keys = joined(added);
      storage.set(READ_ALERTS_KEY, JSON.stringify({ user, keys }));
      read.set(new Set(keys));
    },
  };
}
