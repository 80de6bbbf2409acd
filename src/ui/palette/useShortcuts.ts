import { useEffect, useEffectEvent } from 'react';
import { useTopModal } from '#ui/kit/openModals';
import { isPaletteShortcut, isSearchShortcut, searchFieldIn } from './shortcuts';

/** The console's two shortcuts. They only move the focus and open the palette. */
export function useShortcuts(isPaletteOpen: boolean, setPaletteOpen: (isOpen: boolean) => void): void {
  const modal = useTopModal();

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || event.isComposing) return;
    if (isPaletteShortcut(event)) {
      event.preventDefault();
      // Another dialog waits for its answer first.
      if (!event.repeat) setPaletteOpen(!isPaletteOpen && !modal);
    } else if (isSearchShortcut(event)) {
      event.preventDefault();
      const field = searchFieldIn(modal ?? document);
      field?.focus();
      field?.select();
      if (!field && !modal) setPaletteOpen(true);
    }
  });

  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}
