import type { ReactNode } from 'react';
import { usePathname } from 'wouter/use-browser-location';
import type { Car } from '#api/entities/car';
import { lazyView } from '#ui/shell/lazyView';
import { decodeSegment } from '#ui/shell/useCurrentRoute';
import { EcuPage } from './EcuPage';
import { Overview } from './Overview';

const SdmPage = lazyView<{ car: Car }>(async () => (await import('./sdm/SdmPage')).SdmPage);

export function EcusTab({ car }: { car: Car }): ReactNode {
  const [, segment = ''] = /\/ecus\/([^/]+)\/?$/.exec(usePathname()) ?? [];
  if (segment === 'SDM') return <SdmPage key={car.uuid} car={car} />;
  return segment ? <EcuPage car={car} name={decodeSegment(segment)} /> : <Overview car={car} />;
}
