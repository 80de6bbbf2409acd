import { useSyncExternalStore } from 'react';
import type { Store } from '#streams/store';

export function useStore<Value>(store: Store<Value>): Value {
  return useSyncExternalStore(store.subscribe, store.get);
}
