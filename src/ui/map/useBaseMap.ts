import type { StyleSpecification } from 'maplibre-gl';
import { useCallback, useMemo, useState, useSyncExternalStore } from 'react';
import type { Language } from '#domain/constants';
import { useT } from '#ui/i18n/useT';
import { useResolvedTheme } from '#ui/theme/useResolvedTheme';
import { offlineStyle } from './offlineStyle';
import { useLanguage } from '#ui/i18n/useLanguage';

/** A base map from `config.json`. */
export interface MapStyle {
  id: string;
  name: Record<Language, string>;
  url: string;
  darkUrl?: string;
  isDefault?: boolean;
}

export interface BaseMap {
  /** For MapLibre: the address of the chosen style, or the offline style itself. */
  source: string | StyleSpecification;
  /** Absent while the offline map is shown. */
  chosen: MapStyle | undefined;
  /** The style that was given up, until the user chooses again. */
  unreachable: MapStyle | undefined;
  choose: (style: MapStyle | undefined) => void;
  fallBack: () => void;
}

// Shared by all maps and never stored: a fresh page contacts no tile server unless the config says so.
let choice: { id: string | undefined } | undefined;
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function setChosenId(id: string | undefined): void {
  choice = { id };
  listeners.forEach((listener) => listener());
}

export function useBaseMap(styles: readonly MapStyle[]): BaseMap {
  const theme = useResolvedTheme();
  const language = useLanguage();
  const attribution = useT()('map.attribution');
  const made = useSyncExternalStore(subscribe, () => choice);
  const [unreachable, setUnreachable] = useState<MapStyle>();

  const chosen = styles.find((style) => (made ? style.id === made.id : style.isDefault));
  const url = (theme === 'dark' && chosen?.darkUrl) || chosen?.url;
  const source = useMemo(
    () => url ?? offlineStyle(theme, language, attribution),
    [url, theme, language, attribution],
  );

  const choose = (style: MapStyle | undefined): void => {
    setUnreachable(undefined);
    setChosenId(style?.id);
  };
  const fallBack = useCallback(() => {
    setUnreachable(chosen);
    setChosenId(undefined);
  }, [chosen]);

  return { source, chosen, unreachable, choose, fallBack };
}
