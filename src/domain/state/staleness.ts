import { DAY_S, MINUTE_S } from '../constants';
import { activityOf, type CarState } from './carState';
import { readingOf } from './decode';

/** A parked car sleeps and may report seldom, so it is allowed a day. */
const LONGEST_DRIVING_SILENCE_S = 15 * MINUTE_S;

/** The car is offline, or says that it is online but has gone quiet. None of its values can be trusted. */
export function isOutOfTouch(state: CarState, now: number): boolean {
  const activity = activityOf(state);
  if (activity === 'offline') return true;
  const limit = activity === 'driving' ? LONGEST_DRIVING_SILENCE_S : DAY_S;
  return [...state.values()].every(({ at }) => now - at > limit);
}

/** A measurement drifts, so it ages. A door or a switch is reported when it changes, and holds until then. */
export function isOutdated(key: string, at: number, now: number): boolean {
  return readingOf(key)?.kind === 'number' && now - at > DAY_S;
}
