import type { ComponentType } from 'react';
import type { Car } from '#api/entities/car';
import type { Action } from '#domain/rights';
import type { MessageId } from '#ui/i18n/messageId';
import { lazyView } from '#ui/shell/lazyView';

interface CarTab {
  /** The segment after `/cars/{uuid}`. */
  path: string;
  name: MessageId;
  Tab: ComponentType<{ car: Car }>;
  needs: readonly Action[];
  /** Takes the height of the window and scrolls inside, as a map does. */
  fills?: boolean;
}

/** The first is the default. */
export const CAR_TABS: readonly CarTab[] = [
  {
    path: 'info',
    name: 'car.tab.info',
    Tab: lazyView(async () => (await import('./info/InfoTab')).InfoTab),
    needs: [],
  },
  {
    path: 'map',
    name: 'car.tab.map',
    Tab: lazyView(async () => (await import('./map/MapTab')).MapTab),
    needs: ['seePosition'],
    fills: true,
  },
];
