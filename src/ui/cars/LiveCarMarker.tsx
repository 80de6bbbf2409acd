import type { ReactNode } from 'react';
import type { Car } from '#api/entities/car';
import { activityOf, numberOf } from '#domain/state/carState';
import { CarMarker } from '#ui/map/CarMarker';
import { carName } from './carName';
import { useLiveCar } from './useLiveCar';

const TONES = { driving: 'moving', parked: 'parked', offline: 'offline', neverSeen: 'offline' } as const;

/** A car where it is now, as a child of a map. */
export function LiveCarMarker({ car }: { car: Pick<Car, 'uuid' | 'name' | 'number' | 'vin'> }): ReactNode {
  const { state, fix } = useLiveCar(car.uuid);
  if (!fix) return null;
  const tone = TONES[activityOf(state)];
  return (
    <CarMarker
      position={fix.position}
      heading={numberOf(state, 'heading')}
      tone={tone}
      label={carName(car)}
    />
  );
}
