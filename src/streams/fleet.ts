import type { Car } from '#api/entities/car';
import { type SearchableCar, type SearchMode, searchTermsOf, searchTextOf } from '#domain/carSearch';
import { createStore, type Store } from './store';

/** What lists and maps need of a car: small enough to hold 100,000 of them. */
export interface FleetRow
  extends SearchableCar, Pick<Car, 'uuid' | 'carType' | 'color' | 'deviceVersion' | 'rights'> {
  searchText: string;
}

export interface Fleet extends Store<readonly FleetRow[]> {
  find: (uuid: string) => FleetRow | undefined;
  put: (cars: readonly Car[]) => void;
  /** Drops every row for which `isKept` says no. */
  retain: (isKept: (uuid: string) => boolean) => void;
}

export function toFleetRow(car: Car): FleetRow {
  const { uuid, name, number, vin, imei, tid, phone, namiCode, garageNumber, model } = car;
  const { carType, color, deviceVersion, rights } = car;
  const identity = { uuid, name, number, vin, imei, tid, phone, namiCode, garageNumber, model };
  return { ...identity, carType, color, deviceVersion, rights, searchText: searchTextOf(car, 'all') };
}

export function searchFleet(rows: readonly FleetRow[], query: string, mode: SearchMode): readonly FleetRow[] {
  if (!query.trim()) return rows;
  const terms = searchTermsOf(query, mode);
  const holdsTerm = (text: string): boolean => terms.some((term) => text.includes(term));
  // The text of every field is ready, so it sifts first and a single field is folded only for the few left.
  return rows.filter(
    (row) => holdsTerm(row.searchText) && (mode === 'all' || holdsTerm(searchTextOf(row, mode))),
  );
}

export function createFleet(): Fleet {
  const rows = new Map<string, FleetRow>();
  const { get, set, subscribe } = createStore<readonly FleetRow[]>([]);
  return {
    get,
    subscribe,
    find: (uuid) => rows.get(uuid),
    put(cars) {
      for (const car of cars) rows.set(car.uuid, toFleetRow(car));
      set([...rows.values()]);
    },
    retain(isKept) {
      for (const uuid of rows.keys()) if (!isKept(uuid)) rows.delete(uuid);
      set([...rows.values()]);
    },
  };
}
