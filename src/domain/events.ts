import type { RemoteCommand } from './commands';

export const COMMAND_EVENTS = {
  ENGINE_ON: 'command_engine_on',
  ENGINE_OFF: 'command_engine_off',
  LOCK: 'command_lock',
  UNLOCK: 'command_unlock',
  TRUNK_OPEN: 'command_trunk_open',
  TRUNK_CLOSE: 'command_trunk_close',
  LIGHT: 'command_light',
  BEEP: 'command_beep',
} as const satisfies Record<RemoteCommand, string>;

export const EVENT_GROUPS = {
  alerts: ['alarm_triggered', 'low_battery_voltage', 'mileage_decrease'],
  areas: ['area_enter', 'area_exit'],
  engine: ['engine_on', 'remote_engine_on', 'engine_off'],
  locks: ['locked', 'unlocked'],
  commands: Object.values(COMMAND_EVENTS),
} as const;
export type EventGroup = keyof typeof EVENT_GROUPS;
export type EventType = (typeof EVENT_GROUPS)[EventGroup][number];

/** Tells events apart, also on a platform that gives them no id. */
export function eventKey(event: {
  uuid: string;
  date: number;
  type: string;
  vin: string;
  areaName: string;
}): string {
  return event.uuid || [event.vin, event.date, event.type, event.areaName].join('-');
}
