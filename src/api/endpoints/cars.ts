import * as t from 'io-ts';
import { id, list, page, paging, text } from '../codecs';
import { endpoint } from '../endpoint';
import { Car } from '../entities/car';

export const listCars = endpoint({
  method: 'GET',
  path: '/cars',
  summary: 'List the cars that the caller may see; `search` looks in every identifier and the name',
  kind: 'read',
  args: t.partial({
    search: text,
    vin: text,
    tid: text,
    imei: text,
    number: text,
    namiCode: text,
    phone: text,
    uuidArray: list(id),
    ...paging,
  }),
  reply: page(Car),
  resources: ['cars', 'links'],
  emptyCodes: ['ECarNotFound', 'EUserCarsNotFound'],
});

export const getCar = endpoint({
  method: 'GET',
  path: '/cars/{uuid}',
  summary: 'Read one car',
  kind: 'read',
  args: t.type({ uuid: id }),
  reply: Car,
  resources: ['cars', 'links'],
});
