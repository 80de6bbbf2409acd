import type { Locator, Page } from '@playwright/test';
import { t } from './messages';

/** Without a GPU, every pixel and every shader of the map costs processor time. */
export const SMALL_PAINTED_MAP = {
  viewport: { width: 900, height: 700 },
  actionTimeout: 60_000,
  paintsMaps: true,
};

export const mapOf = (car: { uuid: string }) => `/cars/${car.uuid}/map`;
export const figure = (page: Page, id: string) =>
  page
    .locator('dl', { hasText: t(id) })
    .getByRole('definition')
    .first();

export async function offCentre(marker: Locator, canvas: Locator) {
  const [car, map] = [(await marker.boundingBox())!, (await canvas.boundingBox())!];
  return Math.hypot(
    car.x + car.width / 2 - map.x - map.width / 2,
    car.y + car.height / 2 - map.y - map.height / 2,
  );
}
