import * as t from 'io-ts';
import { id, list, nested, nothing, text } from '../codecs';
import { endpoint } from '../endpoint';

export const setDiagnosticMode = endpoint({
  method: 'POST',
  path: '/control/set_diagnostic_mode',
  summary: 'Put a car in diagnostic mode, and get the id and token of its signal stream',
  kind: 'write',
  args: t.type({ uuidCar: id }),
  reply: t.type({ id, token: id }),
  resources: ['logs'],
  secrets: ['token'],
});

export const getSignalInfo = endpoint({
  method: 'GET',
  host: 'parser',
  path: '/info',
  summary: 'List the signals that can be streamed, by control unit',
  kind: 'read',
  args: nothing,
  reply: t.record(t.string, nested(t.type({ DIDs: list(t.type({ did: id, description: text })) }))),
  resources: [],
  isPublic: true,
});
