import type { ReactNode } from 'react';
import type { Car } from '#api/entities/car';

export function TripsTab(_: { car: Car }): ReactNode {
  return null;
}
