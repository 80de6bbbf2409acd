import { DAY_S, MINUTE_S } from '../constants';
import { type CarState, connectionOf } from './carState';
import { readingOf } from './decode';

const LONGEST_SILENCE_S = 15 * MINUTE_S;

/** The car is offline, or says that it is online but has gone quiet. None of its values can be trusted. */
export function isOutOfTouch(state: CarState, now: number): boolean {
  if (connectionOf(state) === 'offline') return true;
  return [...state.values()].every(({ at }) => now - at > LONGEST_SILENCE_S);
}

/** A measurement drifts, so it ages. A door or a switch is reported when it changes, and holds until then. */
export function isOutdated(key: string, at: number, now: number): boolean {
  return readingOf(key)?.kind === 'number' && now - at > DAY_S;
}
