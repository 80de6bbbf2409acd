import { expect, onTestFinished } from 'vitest';
import type { Console } from '#app';
import type { Store } from '#streams/store';
import { settle } from '../support/clock';
import { createWorld, liveState, replayedState } from '../support/console';
import { PASSWORD } from '../support/platform';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;

/** Whatever the story, it ends with the journal of each tab replaying to its live state. */
export function newWorld() {
  const world = createWorld();
  onTestFinished(() => {
    for (const app of world.tabs) expect(replayedState(app)).toEqual(liveState(app));
  });
  return world;
}

export async function signIn(app: Console, login = 'anna') {
  const outcome = await app.session.signIn({ login, password: PASSWORD, captcha: 'secret-captcha' });
  await settle();
  return outcome;
}

export async function signedIn(world = newWorld()) {
  const tab = world.openTab();
  await signIn(tab.app);
  return { ...world, ...tab };
}

export const isSignedIn = (app: Console) => app.session.actor.getSnapshot().hasTag('signedIn');

export const noticesOf = (app: Console) => app.toasts.get().map(({ notice }) => notice);

export const valueOf = (app: Console, car: string, key: string) =>
  app.live.telemetry.get(car).state.get(key)?.value;

/** Subscribes as a view does, and keeps each value that it is shown. */
export function view<Value>(store: Store<Value>) {
  const seen: Value[] = [];
  const close = store.subscribe(() => seen.push(store.get()));
  return { get: store.get, seen, close };
}

export function sendCommand(app: Console, car: string, command: string) {
  const { actor, confirm } = app.commands.of(car);
  actor.send({ type: 'ASK', command, carName: `Name of ${car}` });
  confirm();
  return () => actor.getSnapshot().context.result;
}
