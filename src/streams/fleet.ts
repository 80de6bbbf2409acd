import type { ListedCar } from '#api/fleetPage';
import { bitsOfRights, rightsOfBits } from '#domain/sharedRights';
import { createStore, type Store } from './store';

export interface FleetRow extends ListedCar {
  /** The car's index in the arrays of live values; -1 for a row that is not in the store. */
  slot: number;
  /** Made when first needed: it takes longer than all else that loading a car does. */
  searchText: string | undefined;
}

export interface Fleet extends Store<readonly FleetRow[]> {
  find: (uuid: string) => FleetRow | undefined;
  put: (cars: readonly ListedCar[]) => void;
  /** Drops every row for which `isKept` says no. */
  retain: (isKept: (uuid: string) => boolean) => void;
}

/** Rights that crossed from another thread are a copy, so they are shared again. */
export function toFleetRow(car: ListedCar, slot = -1): FleetRow {
  return {
    ...car,
    rights: car.rights && rightsOfBits(bitsOfRights(car.rights)),
    slot,
    searchText: undefined,
  };
}

export function createFleet(): Fleet {
  const rows = new Map<string, FleetRow>();
  const { get, set, subscribe } = createStore<readonly FleetRow[]>([]);
  let slots = 0;
  return {
    get,
    subscribe,
    find: (uuid) => rows.get(uuid),
    put(cars) {
      for (const car of cars) rows.set(car.uuid, toFleetRow(car, rows.get(car.uuid)?.slot ?? slots++));
      set([...rows.values()]);
    },
    retain(isKept) {
      for (const uuid of rows.keys()) if (!isKept(uuid)) rows.delete(uuid);
      if (rows.size === 0) slots = 0;
      set([...rows.values()]);
    },
  };
}
