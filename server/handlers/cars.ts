import { getCar, listCars } from '#api/endpoints/cars';
import type { Car } from '#api/entities/car';
import type { Caller } from '../access/caller';
import type { StoredCar } from '../fleet/carStore';
import { carMatcher } from '../fleet/search';
import { handle, type Route } from '../http/handle';
import { readPaging, scanPage } from '../http/paging';

export function toWireCar(car: StoredCar, caller: Caller, photo = ''): Car {
  return { uuid: car.uuid, ...car.fields, photo, created: car.created, rights: caller.rightsOn(car) };
}

export const carRoutes: Route[] = [
  handle(listCars, ({ search, uuidArray = [], c, ...queries }, { cars, caller }) => {
    const named = [...new Set(uuidArray)].flatMap((uuid) => cars.get(uuid) ?? []);
    const matches = carMatcher({ ...queries, all: search });
    return scanPage(
      uuidArray.length > 0 ? named.toSorted((a, b) => a.id - b.id) : cars.all(),
      readPaging(c),
      (car) => matches(car) && caller.may('seeCar', car),
      (car) => toWireCar(car, caller),
    );
  }),

  handle(getCar, async ({ uuid }, { cars, caller }) => {
    const car = caller.car(uuid, 'seeCar');
    return toWireCar(car, caller, await cars.photoOf(car));
  }),
];
