import * as t from 'io-ts';
import { id, text } from '../codecs';
import { endpoint } from '../endpoint';

export const executeCommand = endpoint({
  method: 'POST',
  path: '/devices/command/execute',
  summary: 'Send a remote-control command to a car and wait for its answer',
  kind: 'write',
  args: t.type({ uuidCar: id, cmd: id }),
  reply: t.type({ status: text }),
  resources: ['events', 'logs'],
});

export const sendSdmCommand = endpoint({
  ...executeCommand,
  path: '/devices/command/send',
  summary: "Send a raw command to a car's SDM and wait for its status",
  resources: ['params', 'logs'],
});
