import { type SearchableCar, searchTextOf } from '#domain/carSearch';
import { sharedRights } from '#domain/sharedRights';
import { converted, type Page } from './codecs';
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

const toFleetPage = (page: Page<Car>): Page<ListedCar> => ({ ...page, array: page.array.map(toListedCar) });

/** The call for cars, with its reply cut down to what a list needs. */
export const getFleetPage = endpoint({
  ...listCars,
  reply: converted('fleetPage', listCars.reply, toFleetPage),
});
