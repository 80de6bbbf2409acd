import { type ComponentType, lazy } from 'react';

/** `React.lazy` for a named export: `lazyView(async () => (await import('./CarPage')).CarPage)`. */
export function lazyView<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  return lazy(async () => ({ default: await load() }));
}
