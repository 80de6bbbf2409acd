import * as t from 'io-ts';
import { id, list, page, paging, time } from '../codecs';
import { endpoint } from '../endpoint';
import { CarEvent } from '../entities/event';

export const listEvents = endpoint({
  method: 'GET',
  path: '/cars/events',
  summary: 'List the events of the given cars, or of every car that the caller may see, newest first',
  kind: 'read',
  args: t.intersection([
    t.type({ start: time, stop: time }),
    t.partial({ uuidCarArray: list(id), typeArray: list(id), ...paging }),
  ]),
  reply: page(CarEvent),
  resources: ['events'],
  emptyCodes: ['EEventNotFound'],
});
