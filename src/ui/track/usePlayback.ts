import { useSyncExternalStore } from 'react';
import type { Playback } from './playback';

const never = () => () => undefined;

/** A value read from the playback's state. The component renders again only when that value changes. */
export function usePlayback<Value>(
  playback: Playback | undefined,
  read: (state: ReturnType<Playback['get']>) => Value,
): Value | undefined {
  return useSyncExternalStore(playback?.subscribe ?? never, () => playback && read(playback.get()));
}
