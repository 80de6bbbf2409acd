import { useLocation } from 'wouter';

interface Tab {
  path: string;
  /** Reads one more segment of the path by itself. */
  hasItems?: boolean;
}

/** The tab at `/section/item/tab`. The first is the default, and an address that fits no tab gives none. */
export function useCurrentTab<Known extends Tab>(tabs: readonly Known[]): Known | undefined {
  const [path] = useLocation();
  const [segment, ...deeper] = path.split('/').slice(3).filter(Boolean);
  const tab = tabs.find((candidate) => !segment || candidate.path === segment);
  return deeper.length > (tab?.hasItems ? 1 : 0) ? undefined : tab;
}
