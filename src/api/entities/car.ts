import * as t from 'io-ts';
import { flag, id, number, optional, text, time } from '../codecs';
import { Rights } from './rights';

/** What a user enters about a car. */
export const CarFields = t.type({
  vin: text,
  name: text,
  number: text,
  phone: text,
  namiCode: text,
  garageNumber: text,
  description: text,
  carType: text,
  color: text,
  engine: text,
  suspension: text,
  modelYear: number,
  model: text,
  manufacturer: text,
  tid: number,
  imei: text,
  iccId: text,
  eraIccId: text,
  platform: text,
  softwareVersion: text,
  deviceVersion: text,
  alwaysConnected: flag,
  photo: text,
  status: text,
  stateDescription: text,
});
export type CarFields = t.TypeOf<typeof CarFields>;

export const Car = t.type({
  uuid: id,
  ...CarFields.props,
  created: time,
  /** The caller's own rights, where the platform reports them. */
  rights: optional(Rights),
  /** The device is a tracker: it sends positions, and takes nothing. */
  onlyReports: optional(flag),
});
export type Car = t.TypeOf<typeof Car>;
