import type { Car } from '#api/entities/car';
import { type SearchableCar, type SearchMode, searchTermsOf, searchTextOf } from '#domain/carSearch';
import { CAR_RIGHTS, type CarRights } from '#domain/rights';
import { createStore, type Store } from './store';

/** What lists and maps need of a car: small enough to hold 100,000 of them. */
export interface FleetRow
  extends SearchableCar, Pick<Car, 'uuid' | 'carType' | 'color' | 'deviceVersion' | 'rights'> {
  searchText: string;
  /** The car's index in the arrays of live values; -1 for a row that is not in the store. */
  slot: number;
}

export interface Fleet extends Store<readonly FleetRow[]> {
  find: (uuid: string) => FleetRow | undefined;
  put: (cars: readonly Car[]) => void;
  /** Drops every row for which `isKept` says no. */
  retain: (isKept: (uuid: string) => boolean) => void;
}

const knownRights = new Map<number, CarRights>();

/** Equal rights are one object, which saves memory and lets a change be told by identity. */
function shared(rights: CarRights): CarRights {
  const bits = CAR_RIGHTS.reduce((sum, right) => 2 * sum + Number(rights[right]), 0);
  const known = knownRights.get(bits);
  if (!known) knownRights.set(bits, rights);
  return known ?? rights;
}

export function toFleetRow(car: Car): FleetRow {
  return {
    uuid: car.uuid,
    name: car.name,
    number: car.number,
    vin: car.vin,
    imei: car.imei,
    tid: car.tid,
    phone: car.phone,
    namiCode: car.namiCode,
    garageNumber: car.garageNumber,
    model: car.model,
    carType: car.carType,
    color: car.color,
    deviceVersion: car.deviceVersion,
    rights: car.rights && shared(car.rights),
    searchText: searchTextOf(car, 'all'),
    slot: -1,
  };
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
  let slots = 0;
  return {
    get,
    subscribe,
    find: (uuid) => rows.get(uuid),
    put(cars) {
      for (const car of cars) {
        const row = toFleetRow(car);
        row.slot = rows.get(car.uuid)?.slot ?? slots++;
        rows.set(car.uuid, row);
      }
      set([...rows.values()]);
    },
    retain(isKept) {
      for (const uuid of rows.keys()) if (!isKept(uuid)) rows.delete(uuid);
      if (rows.size === 0) slots = 0;
      set([...rows.values()]);
    },
  };
}
