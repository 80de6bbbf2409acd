import type { ReactNode } from 'react';
import { usePathname } from 'wouter/use-browser-location';
import type { Car } from '#api/entities/car';
import { decodeSegment } from '#ui/shell/useCurrentRoute';
import { EcuPage } from './EcuPage';
import { Overview } from './Overview';

export function EcusTab({ car }: { car: Car }): ReactNode {
  const [, segment = ''] = /\/ecus\/([^/]+)\/?$/.exec(usePathname()) ?? [];
  return segment ? <EcuPage car={car} name={decodeSegment(segment)} /> : <Overview car={car} />;
}
