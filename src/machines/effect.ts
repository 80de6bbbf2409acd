import { type CallbackActorLogic, type EventObject, fromCallback } from 'xstate';

/** Work in the outside world. It lasts while its state does, and answers through the journal. */
export type Effect<Input> = CallbackActorLogic<EventObject, Input>;

/** Names an effect in a machine. The real one is provided at start-up. */
export function effect<Input = undefined>(): Effect<Input> {
  return fromCallback<EventObject, Input>(({ self }) => {
    throw new Error(`The effect "${self.id}" was not provided`);
  });
}

/** Names an action in a machine. The real one is provided at start-up. */
export function action<Params = undefined>(): (args: unknown, params: Params) => void {
  return () => undefined;
}
