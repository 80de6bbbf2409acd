/** The three long reads in columns, which take a fraction of the time to write, send and read. */
import * as t from 'io-ts';
import { Cursor, id, list, number, numbers, paging, texts, time } from '../codecs';
import { extension } from '../endpoint';
import { listCars } from './cars';
import { getTrack } from './points';

declare module '../features' {
  interface Features {
    compact: true;
  }
}

export const listCarColumns = extension('compact', {
  method: 'GET',
  path: '/cars/compact',
  summary: 'List the cars as a column for each field; `rights` has a bit for each, with `read` the highest',
  kind: 'read',
  args: t.partial(paging),
  reply: t.type({
    uuid: texts,
    name: texts,
    number: texts,
    vin: texts,
    imei: texts,
    tid: numbers,
    phone: texts,
    namiCode: texts,
    garageNumber: texts,
    model: texts,
    carType: texts,
    color: texts,
    deviceVersion: texts,
    rights: numbers,
    c: Cursor,
  }),
  resources: listCars.resources,
});

export const getLatestCells = extension('compact', {
  method: 'POST',
  path: '/cars/points/latest/compact',
  summary:
    'Read the latest numbers of up to 5,000 cars: for each, in the order asked, a count, then three cells a value: its place in `keys`, itself, and its age at `time`',
  kind: 'read',
  args: t.type({ uuidCarArray: texts, keyArray: list(id) }),
  reply: t.type({ time, keys: texts, cells: numbers }),
  resources: ['points'],
});

export const getTrackColumns = extension('compact', {
  method: 'GET',
  path: '/cars/points/track/compact',
  summary:
    "Read a page of a car's stored numbers, by key: the steps of their times, and of their values times `scale`, or the values if that is 0",
  kind: 'read',
  args: getTrack.args,
  reply: t.type({
    array: list(t.type({ key: id, scale: number, timeSteps: numbers, valueSteps: numbers })),
    size: number,
    c: Cursor,
  }),
  resources: getTrack.resources,
});
