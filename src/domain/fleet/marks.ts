import { ACTIVITY_KEYS, activityOf, type CarState, numberOf } from '../state/carState';
import type { StateKey } from '../state/keys';
import { isProblem, PROBLEM_KEYS } from '../state/problems';

/** What a dispatcher sorts cars by, as bits, so that a whole fleet fits in one small array. */
export const MARKS = {
  driving: 1,
  parked: 2,
  offline: 4,
  alarm: 8,
  battery: 16,
  tyres: 32,
  fuel: 64,
  ecu: 128,
  fault: 256,
  service: 512,
} as const;

export const ACTIVITIES = ['driving', 'parked', 'offline'] as const;
export const REASONS = ['alarm', 'battery', 'tyres', 'fuel', 'fault', 'ecu', 'service'] as const;
export const STATUSES = [...ACTIVITIES, 'attention', ...REASONS] as const;
export type Reason = (typeof REASONS)[number];
export type FleetStatus = (typeof STATUSES)[number];

export const STATUS_MASKS: Record<FleetStatus, number> = {
  ...MARKS,
  attention: REASONS.reduce((mask, reason) => mask | MARKS[reason], 0),
};

const WATCHED_PROBLEMS: readonly (readonly [StateKey, Reason])[] = [
  ['alarm_triggered', 'alarm'],
  ['battery_voltage', 'battery'],
  ['fuel_percent', 'fuel'],
  ['wheel_status_front_left', 'tyres'],
  ['wheel_status_front_right', 'tyres'],
  ['wheel_status_rear_left', 'tyres'],
  ['wheel_status_rear_right', 'tyres'],
];
export const REASON_KEYS = WATCHED_PROBLEMS.map(([key]) => key);

/** All else that a car's page calls a problem. Few cars have any, so only those values are kept. */
export const FAULT_KEYS = PROBLEM_KEYS.filter((key) => !REASON_KEYS.includes(key));

/** The keys that are held for every car of the fleet. */
export const FLEET_KEYS: readonly StateKey[] = [
  ...ACTIVITY_KEYS,
  ...REASON_KEYS,
  'motion_since',
  'mileage',
  'latitude',
  'longitude',
  'heading',
];

/** A car that has never reported counts as offline. */
export function activityMark(state: CarState): number {
  const activity = activityOf(state);
  return MARKS[activity === 'neverSeen' ? 'offline' : activity];
}

export function reasonMarks(state: CarState): number {
  let marks = 0;
  for (const [key, reason] of WATCHED_PROBLEMS) {
    if (isProblem(key, numberOf(state, key))) marks |= MARKS[reason];
  }
  return marks;
}

/** Counts the cars of a status from how many cars have each combination of marks. */
export function countOf(histogram: Uint32Array, status: FleetStatus): number {
  const mask = STATUS_MASKS[status];
  return histogram.reduce((sum, cars, marks) => (marks & mask ? sum + cars : sum), 0);
}
