import * as t from 'io-ts';
import { filter } from 'rxjs';
import type { Journal } from './journal';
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
export function projectToasts({ records$, append }: Pick<Journal<unknown>, 'records$' | 'append'>): Toasts {
  const { get, set, subscribe } = createStore<ReturnType<Toasts['get']>>([]);
  records$.pipe(filter(({ target }) => target === TOASTS_TARGET)).subscribe(({ seq, event }) => {
    if (Notice.is(event)) set([...get(), { id: seq, notice: event }].slice(-MAX_TOASTS));
    else if (event.type === 'CLEARED') set([]);
  });
  return {
    get,
    subscribe,
    dismiss: (id) => set(get().filter((toast) => toast.id !== id)),
    // Through the journal, so that a notice which is still waiting in it goes too.
    clear: () => append(TOASTS_TARGET, { type: 'CLEARED' }),
  };
}
