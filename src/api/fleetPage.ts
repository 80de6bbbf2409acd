import { map } from 'fp-ts/Either';
import * as t from 'io-ts';
import { type SearchableCar, searchTextOf } from '#domain/carSearch';
import { sharedRights } from '#domain/sharedRights';
import type { Page } from './codecs';
import { endpoint } from './endpoint';
import { listCars } from './endpoints/cars';
import type { Car } from './entities/car';

/** What lists and maps need of a car: small enough to hold 100,000 of them. */
export interface ListedCar
  extends SearchableCar, Pick<Car, 'uuid' | 'carType' | 'color' | 'deviceVersion' | 'rights'> {
  searchText: string;
}

export function toListedCar(car: Car): ListedCar {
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
    rights: car.rights && sharedRights(car.rights),
    searchText: searchTextOf(car, 'all'),
  };
}

const DECODED = new Uint8Array();

type FleetPage = Page<ListedCar> & { decoded?: Uint8Array };

/** No JSON holds a typed array, so a page with one has been decoded already. */
function isDecoded(input: unknown): input is FleetPage {
  return t.UnknownRecord.is(input) && input.decoded instanceof Uint8Array;
}

const toFleetPage = (page: Page<Car>): FleetPage => ({
  ...page,
  array: page.array.map(toListedCar),
  decoded: DECODED,
});

/** The call for cars, with its reply cut down to what a list needs. It may come so from another thread. */
export const getFleetPage = endpoint({
  ...listCars,
  reply: new t.Type<FleetPage, unknown>(
    'fleetPage',
    isDecoded,
    (input, context) =>
      isDecoded(input) ? t.success(input) : map(toFleetPage)(listCars.reply.validate(input, context)),
    t.identity,
  ),
});
