import type { ClientFrame } from '#api/frames';
import { carsPerFrame } from './batches';
import { batched, type Clock } from './clock';

/** Long enough to gather the rows of one scroll step or one page into one frame. */
const GATHER_MS = 30;

/** An empty list means every key. */
type Keys = readonly string[];

/** Knows which views watch which cars and keys, and tells the server only the differences. */
export interface WatchRegistry {
  watch: (cars: readonly string[], keys: Keys) => () => void;
  isWatched: (car: string) => boolean;
  /** Subscribes to everything again and rereads it, as a new connection needs. */
  renew: () => void;
  /** Drops cars that are kept no longer, except those that a view watches. */
  release: (cars: readonly string[]) => void;
  clear: () => void;
}

interface RegistryParts {
  clock: Clock;
  send: (frame: ClientFrame) => void;
  readLatest: (cars: readonly string[], keys: Keys) => void;
  /** The fleet watch needs this car too. The server can only drop a car whole, so it stays subscribed. */
  isKept?: (car: string) => boolean;
}

function unionOf(wishes: readonly Keys[]): Keys {
  if (wishes.length === 1 && wishes[0]) return wishes[0];
  return wishes.some((keys) => keys.length === 0) ? [] : [...new Set(wishes.flat())];
}

function covers(held: Keys, wanted: Keys): boolean {
  return held.length === 0 || (wanted.length > 0 && wanted.every((key) => held.includes(key)));
}

export function createWatchRegistry({ clock, send, readLatest, isKept }: RegistryParts): WatchRegistry {
  const wishes = new Map<string, Keys[]>();
  const subscribed = new Map<string, Keys>();
  const touched = new Set<string>();
  /** Cars whose subscription the server may or may not still hold. */
  const doubted = new Set<string>();

  function unsubscribe(cars: readonly string[]): void {
    for (const carArray of carsPerFrame(cars)) send({ unsSubArray: [{ carArray }] });
  }

  const syncSoon = batched(clock, GATHER_MS, () => {
    const dropped: string[] = [];
    const added = new Map<string, { keys: Keys; cars: string[]; unread: string[] }>();
    for (const car of touched) {
      const held = subscribed.get(car);
      const wished = wishes.get(car);
      const keys = wished && unionOf(wished);
      const narrows = held && (!keys || !covers(keys, held));
      const widens = keys && (!held || doubted.has(car) || !covers(held, keys));
      if (narrows) dropped.push(car);
      if (!keys) subscribed.delete(car);
      if (!keys || !(narrows || widens)) continue;
      subscribed.set(car, keys);
      const group = added.get(keys.join()) ?? { keys, cars: [], unread: [] };
      added.set(keys.join(), group);
      group.cars.push(car);
      if (widens) group.unread.push(car);
    }
    touched.clear();
    doubted.clear();

    unsubscribe(dropped.filter((car) => !isKept?.(car)));
    for (const { keys, cars, unread } of added.values()) {
      for (const carArray of carsPerFrame(cars)) send({ addSubArray: [{ carArray, keyArray: [...keys] }] });
      readLatest(unread, keys);
    }
  });

  function change(cars: readonly string[], edit: (wished: Keys[]) => Keys[]): void {
    for (const car of cars) {
      const wished = edit(wishes.get(car) ?? []);
      if (wished.length > 0) wishes.set(car, wished);
      else wishes.delete(car);
      touched.add(car);
    }
    syncSoon();
  }

  return {
    watch(cars, keys) {
      const wish = [...keys];
      change(cars, (wished) => [...wished, wish]);
      return () => change(cars, (wished) => wished.filter((other) => other !== wish));
    },
    // Until the server is told, a view may take the car over with no reread, so its points still count.
    isWatched: (car) => wishes.has(car) || subscribed.has(car),
    renew() {
      for (const car of subscribed.keys()) doubted.add(car);
      change([...wishes.keys()], (wished) => wished);
    },
    release: (cars) => unsubscribe(cars.filter((car) => !subscribed.has(car))),
    clear() {
      wishes.clear();
      subscribed.clear();
      touched.clear();
      doubted.clear();
    },
  };
}
