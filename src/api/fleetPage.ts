import * as t from 'io-ts';
import { searchTextOf } from '#domain/carSearch';
import { sharedRights } from '#domain/sharedRights';
import { converted, type Page, page } from './codecs';
import { endpoint } from './endpoint';
import { listCars } from './endpoints/cars';
import { Car } from './entities/car';

const { props } = Car;
/** Only these are decoded, which halves the work on a page. */
const ListedFields = t.type({
  uuid: props.uuid,
  name: props.name,
  number: props.number,
  vin: props.vin,
  imei: props.imei,
  tid: props.tid,
  phone: props.phone,
  namiCode: props.namiCode,
  garageNumber: props.garageNumber,
  model: props.model,
  carType: props.carType,
  color: props.color,
  deviceVersion: props.deviceVersion,
  rights: props.rights,
});
type ListedFields = t.TypeOf<typeof ListedFields>;

/** What lists and maps need of a car: small enough to hold 100,000 of them. */
export interface ListedCar extends ListedFields {
  searchText: string;
}

export function toListedCar(car: ListedFields): ListedCar {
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

const toFleetPage = (cars: Page<ListedFields>): Page<ListedCar> => ({
  ...cars,
  array: cars.array.map(toListedCar),
});

/** The call for cars, with its reply cut down to what a list needs. */
export const getFleetPage = endpoint({
  ...listCars,
  reply: converted('fleetPage', page(ListedFields), toFleetPage),
});
