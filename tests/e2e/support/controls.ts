import type { Locator, Page } from '@playwright/test';
import { t } from './messages';

/** By the id of its Russian name. */
export const button = (
  scope: Page | Locator,
  id: string,
  values?: Record<string, string | number>,
): Locator => scope.getByRole('button', { name: t(id, values), exact: true });

export const formField = (page: Page, name: string): Locator => page.locator(`form [name="${name}"]`);

export const turnWebGlOff = (page: Page) =>
  page.addInitScript(() => Reflect.set(HTMLCanvasElement.prototype, 'getContext', () => null));
