import { isStateKey, POSITION_KEYS } from '#domain/state/keys';
import type { Caller } from '#server/identity/caller';
import type { StoredCar } from '#server/identity/carDirectory';

export const POSITION: ReadonlySet<string> = new Set(POSITION_KEYS);

/** A value that only its tracker knows the meaning of may well be a place: a cell, or a Wi-Fi network. */
function isPositionKey(key: string): boolean {
  return POSITION.has(key) || !isStateKey(key);
}

/**
 * Which state keys go out: those asked for (all, if none is named), less the position for one who may not see it.
 * Latitude and longitude travel together. Whatever sends state values filters them with this.
 */
export function keysFor(asked: ReadonlySet<string>, seesPosition: boolean): (key: string) => boolean {
  const asksPlace = asked.has('latitude') || asked.has('longitude');
  return (key) => {
    if (!seesPosition && isPositionKey(key)) return false;
    return asked.size === 0 || asked.has(key) || (asksPlace && (key === 'latitude' || key === 'longitude'));
  };
}

export function keyFilter(
  caller: Caller,
  car: StoredCar,
  asked: ReadonlySet<string>,
): (key: string) => boolean {
  return keysFor(asked, caller.may('seePosition', car));
}
