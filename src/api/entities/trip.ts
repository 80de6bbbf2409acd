import * as t from 'io-ts';
import { number, optional, text, time } from '../codecs';

export const Trip = t.type({
  start: time,
  stop: time,
  /** Kilometres. */
  mileage: number,
  /** Seconds. */
  time: number,
  /** Kilometres an hour. */
  averageSpeed: number,
  /** Litres per 100 km; absent when the car reports no fuel. */
  averageConsumption: optional(number),
  /** CALM, MODERATE or AGGRESSIVE. */
  drivingStyle: text,
});
export type Trip = t.TypeOf<typeof Trip>;

export const MonthSummary = t.type({
  /** Litres; absent when the car reports no fuel. */
  fuelConsumption: optional(number),
  mileage: number,
  time: number,
  /** Counts of harsh accelerations and of harsh brakings. */
  acceleration: number,
  braking: number,
});
