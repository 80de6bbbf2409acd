import { nowSeconds } from '#server/platform/time';
import { getLatestCells, getTrackColumns, listCarColumns } from '#api/endpoints/compact';
import { bitsOfRights } from '#domain/sharedRights';
import type { StoredCar } from '#server/identity/carDirectory';
import { handle, type Route } from '#server/identity/handle';
import { invalid } from '#server/platform/errors';
import { readPaging, scanPage } from '#server/platform/http/paging';
import { fillTrackPage, latestReader } from './pointRoutes';
import { TrackColumns } from './trackColumns';
import type { TelemetryServices } from './services';

const MAX_CARS = 5000;
const MAX_PAGE_POINTS = 100_000;

export const compactRoutes: Route<TelemetryServices>[] = [
  handle(listCarColumns, async ({ c }, { cars, caller }) => {
    const page = await scanPage(
      cars.all(),
      readPaging(c),
      (car) => caller.may('seeCar', car),
      (car) => car,
    );
    const column = <Name extends keyof StoredCar['fields']>(name: Name): StoredCar['fields'][Name][] =>
      page.array.map(({ fields }) => fields[name]);
    return {
      uuid: page.array.map(({ uuid }) => uuid),
      name: column('name'),
      number: column('number'),
      vin: column('vin'),
      imei: column('imei'),
      tid: column('tid'),
      phone: column('phone'),
      namiCode: column('namiCode'),
      garageNumber: column('garageNumber'),
      model: column('model'),
      carType: column('carType'),
      color: column('color'),
      deviceVersion: column('deviceVersion'),
      rights: page.array.map((car) => bitsOfRights(caller.rightsOn(car))),
      c: page.c,
    };
  }),

  handle(getLatestCells, (args, context) => {
    if (args.uuidCarArray.length > MAX_CARS)
      throw invalid('EInvalidArgument', `"uuidCarArray" may name ${MAX_CARS} cars at most`);
    const [time, places, cells] = [nowSeconds(), new Map<string, number>(), new Array<number>()];
    const read = latestReader(args, context);
    for (const uuid of args.uuidCarArray) {
      const countAt = cells.push(0) - 1;
      for (const sample of read(uuid)) {
        if (typeof sample.value !== 'number') continue;
        let place = places.get(sample.key);
        if (place === undefined) places.set(sample.key, (place = places.size));
        cells.push(place, sample.value, time - sample.time);
      }
      cells[countAt] = (cells.length - countAt - 1) / 3;
    }
    return { time, keys: [...places.keys()], cells };
  }),

  handle(getTrackColumns, async (args, context) => {
    const { sink, c } = await fillTrackPage(args, context, MAX_PAGE_POINTS, () => new TrackColumns());
    return { array: sink.finish(), size: sink.count, c };
  }),
];
