import * as t from 'io-ts';
import { id, page, paging, text, time } from '../codecs';
import { endpoint } from '../endpoint';
import { LogRecord } from '../entities/log';

export const listLogs = endpoint({
  method: 'GET',
  path: '/logs',
  summary:
    'List the log of `cars` or of `users`, newest first, by at least one filter; `vin` may be a part of one',
  kind: 'read',
  args: t.intersection([
    t.type({ type: id }),
    t.partial({ uuidUser: text, uuidCar: text, vin: text, action: text, start: time, stop: time, ...paging }),
  ]),
  reply: page(LogRecord),
  resources: ['logs'],
  emptyCodes: ['ELogNotFound'],
});
