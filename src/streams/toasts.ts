import * as t from 'io-ts';
import { filter, type Observable } from 'rxjs';
import type { JournalRecord } from './journal';
import { createStore, type Store } from './store';

export const TOASTS_TARGET = 'toasts';
/** More would cover the page. */
const MAX_TOASTS = 5;

const Notice = t.union([
  t.type({ type: t.literal('SUCCEEDED'), code: t.string }),
  t.type({ type: t.literal('FAILED'), code: t.string }),
  t.type({
    type: t.literal('COMMAND_ENDED'),
    carName: t.string,
    command: t.string,
    result: t.type({ kind: t.keyof({ answered: null, failed: null, unknown: null }), code: t.string }),
  }),
]);
export type Notice = t.TypeOf<typeof Notice>;

export interface Toasts extends Store<readonly { id: number; notice: Notice }[]> {
  dismiss: (id: number) => void;
  clear: () => void;
}

/** Toasts are a projection of the journal. */
export function projectToasts(records$: Observable<JournalRecord>): Toasts {
  const { get, set, subscribe } = createStore<ReturnType<Toasts['get']>>([]);
  records$.pipe(filter(({ target }) => target === TOASTS_TARGET)).subscribe(({ seq, event }) => {
    if (Notice.is(event)) set([...get(), { id: seq, notice: event }].slice(-MAX_TOASTS));
  });
  return {
    get,
    subscribe,
    dismiss: (id) => set(get().filter((toast) => toast.id !== id)),
    clear: () => set([]),
  };
}
