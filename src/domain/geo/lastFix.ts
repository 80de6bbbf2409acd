import { type CarState, numberOf } from '../state/carState';
import { isPlausiblePosition, type Position } from './position';

export interface Fix {
  position: Position;
  /** Unix seconds. */
  at: number;
}

/** Where the car last said that it was. A coordinate is sent only when it changes, so the newer one dates both. */
export function lastFixOf(state: CarState): Fix | undefined {
  const position = {
    latitude: numberOf(state, 'latitude') ?? NaN,
    longitude: numberOf(state, 'longitude') ?? NaN,
  };
  if (!isPlausiblePosition(position)) return undefined;
  return { position, at: Math.max(state.get('latitude')?.at ?? 0, state.get('longitude')?.at ?? 0) };
}
