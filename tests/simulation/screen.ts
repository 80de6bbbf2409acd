import { getCar, updateCar } from '#api/endpoints/cars';
import { getUser } from '#api/endpoints/users';
import type { Console } from '#app';
import { createDiagnostics } from '#machines/runtime/diagnostics';
import { createForm } from '#machines/runtime/forms';
import { createHistoryLoader } from '#machines/runtime/history';
import type { Query } from '#machines/runtime/queries';
import type { Ledger } from './ledger';
import { TRACK_TIMES } from './server';

/** Stands in for the React views of a signed-in user: it mounts and unmounts the parts as their hooks do. */
export function createScreen(app: Console, user: string, ledger: Ledger) {
  const queries = new Set<Query<unknown>>();
  const watched = new Set<string>();
  const cleanups: (() => void)[] = [];

  function show(query: Query<unknown>) {
    const unsubscribe = query.subscribe(query.get);
    queries.add(query);
    return () => {
      queries.delete(query);
      unsubscribe();
    };
  }

  /** Made when first used, and gone when the user leaves the page. */
  function part<Part>(mount: () => [part: Part, unmount: () => void]) {
    const slot: { current?: Part | undefined; use: () => Part } = {
      use(): Part {
        if (slot.current) return slot.current;
        const [made, unmount] = mount();
        cleanups.push(unmount, () => (slot.current = undefined));
        return (slot.current = made);
      },
    };
    return slot;
  }

  const track = part(() => {
    const loader = Object.assign(createHistoryLoader(app.core), { start: 0 });
    loader.history.subscribe(() => {
      const times = loader.history.get()?.get('latitude')?.times;
      const isWhole = !times || times.join() === TRACK_TIMES.map((time) => loader.start + time).join();
      ledger.check('honest outcome', isWhole, `the track from ${loader.start} was shown as ${times?.join()}`);
    });
    return [loader, loader.actor.stop];
  });

  const chart = part(() => {
    const { actor } = createDiagnostics(app.core, app.config.parser);
    return [actor, actor.stop];
  });

  const form = part(() => {
    async function submit() {
      const name = String(made.actor.getSnapshot().context.edits.name);
      // The user may submit the same text again after a failure, so each attempt has its own label.
      const label = `${name}, attempt ${ledger.allowed.size}`;
      ledger.allowed.add(label);
      const car = await app.queries.read(getCar, { uuid: 'car-1' });
      if (!car.ok) return car;
      return app.write(updateCar, { ...car.reply, name: label }, { isFailureShown: true }).outcome;
    }
    const parts = { name: 'car', fieldByCode: {}, secrets: ['password'], submit, onDone() {} };
    const made = createForm(app.core, parts);
    return [made, made.stop];
  });

  const leavePage = () => cleanups.splice(0).forEach((cleanup) => cleanup());
  const hideProfile = show(app.queries.select(getUser, { uuid: user }));

  return {
    queries,
    watched,
    track,
    chart,
    form,
    leavePage,
    onLeave: (cleanup: () => void) => void cleanups.push(cleanup),
    showCar(uuid: string, pollMs?: number) {
      const commands = app.commands.of(uuid).actor;
      commands.send({ type: 'WATCH' });
      watched.add(uuid);
      cleanups.push(
        show(app.queries.select(getCar, { uuid }, pollMs)),
        app.live.watch([uuid], pollMs ? [] : ['odometer']),
        app.live.telemetry.subscribe(uuid, () => {}),
        () => commands.send({ type: 'UNWATCH' }),
        () => watched.delete(uuid),
      );
    },
    unmount() {
      leavePage();
      hideProfile();
    },
  };
}

export type Screen = ReturnType<typeof createScreen>;
