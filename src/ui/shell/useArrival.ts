import { type RefObject, useLayoutEffect, useRef } from 'react';
import { useCurrentRoute } from './useCurrentRoute';

/**
 * Does for a move to another screen what a page load would: starts at the top, with the keyboard there too.
 * A move between the tabs of one screen leaves both alone, unless it took the focused element away.
 */
export function useArrival(main: RefObject<HTMLElement | null>): void {
  const { path, route, item } = useCurrentRoute();
  const last = useRef({ path, route, item });

  useLayoutEffect(() => {
    const from = last.current;
    last.current = { path, route, item };
    if (from.path === path || !main.current) return;
    const isNewScreen = from.route !== route || from.item !== item;
    if (isNewScreen) main.current.scrollTo(0, 0);
    if (isNewScreen || document.activeElement === document.body) main.current.focus({ preventScroll: true });
  }, [main, path, route, item]);
}
