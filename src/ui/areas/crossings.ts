import type { AreaLink } from '#api/entities/area';

/** Which crossings of an area's border raise an event. */
export const CROSSINGS = ['both', 'enter', 'exit'] as const;
export type Crossing = (typeof CROSSINGS)[number];

type Flags = Pick<AreaLink, 'onEnter' | 'onExit'>;

export function flagsOf(crossing: Crossing): Flags {
  return { onEnter: crossing !== 'exit', onExit: crossing !== 'enter' };
}

/** None for a link that asks for no events. */
export function crossingOf({ onEnter, onExit }: Flags): Crossing | undefined {
  if (onEnter) return onExit ? 'both' : 'enter';
  return onExit ? 'exit' : undefined;
}
