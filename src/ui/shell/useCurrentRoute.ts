import { matchRoute, useRouter } from 'wouter';
import { usePathname } from 'wouter/use-browser-location';
import { ROUTES, type ScreenRoute } from './routes';

export function decodeSegment(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/** Matches the raw path and decodes the parameter once, so that a name may hold `#`, `/` or `%`. */
export function useCurrentRoute(): { path: string; route: ScreenRoute | undefined; item: string } {
  const { parser, base } = useRouter();
  const path = usePathname().slice(base.length) || '/';
  for (const route of ROUTES) {
    const [isMatch, params] = matchRoute<{ item?: string }>(parser, route.path, path);
    if (isMatch) return { path, route, item: decodeSegment(params.item ?? '') };
  }
  return { path, route: undefined, item: '' };
}
