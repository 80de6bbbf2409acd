import { HOUR_S, MINUTE_S } from './constants';
import { eventKey, type EventType } from './events';
import { writePeriodChoice } from './period';

export const ALERT_TYPES = [
  'alarm_triggered',
  'low_battery_voltage',
  'area_exit',
] as const satisfies readonly EventType[];
export type AlertType = (typeof ALERT_TYPES)[number];

/** Each type has room of its own, so that a stream of area exits cannot push an alarm out. */
export const ALERTS_PER_TYPE = 30;

/** The car's events around this one, with it selected. */
export function eventAddress(car: string, event: Parameters<typeof eventKey>[0]): string {
  const minute = Math.floor(event.date / MINUTE_S) * MINUTE_S;
  const period = writePeriodChoice({ start: minute - HOUR_S, stop: minute + HOUR_S });
  return `/cars/${encodeURIComponent(car)}/events?${new URLSearchParams({ period, event: eventKey(event) })}`;
}
