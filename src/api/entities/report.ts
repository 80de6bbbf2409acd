import * as t from 'io-ts';
import { id, list, number, optional, text, time } from '../codecs';

export const Ecu = t.type({
  name: id,
  serial: text,
  hardware: text,
  firmware: text,
  software: text,
  calibration: text,
  odxVersion: text,
  vin: text,
  mileage: optional(number),
  /** When the unit last answered a diagnosis; 0 if it never has. */
  lastDiagnostic: time,
  /** The three bytes of a trouble code, and its status byte. */
  errors: list(t.type({ code: number, status: number })),
  params: list(t.type({ did: id, description: text, value: text })),
  /** A version is two bytes. */
  modules: list(t.type({ moduleType: text, version: number })),
});
export type Ecu = t.TypeOf<typeof Ecu>;

export const EcuReport = t.type({ vin: text, name: id, date: time, ecus: list(Ecu) });
export type EcuReport = t.TypeOf<typeof EcuReport>;

export const ReportSummary = t.type({
  uuidCar: text,
  vin: id,
  name: id,
  date: time,
  activeErrors: number,
  passiveErrors: number,
});
export type ReportSummary = t.TypeOf<typeof ReportSummary>;
