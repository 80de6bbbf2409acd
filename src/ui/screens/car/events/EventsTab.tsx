import type { ReactNode } from 'react';
import type { Car } from '#api/entities/car';

export function EventsTab(_: { car: Car }): ReactNode {
  return null;
}
