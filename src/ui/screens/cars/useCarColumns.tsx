import { useMemo } from 'react';
import { Link } from 'wouter';
import type { SearchMode } from '#domain/carSearch';
import type { StateKey } from '#domain/state/keys';
import type { FleetRow } from '#streams/fleet';
import { ActivityStatus } from '#ui/cars/ActivityStatus';
import { carName } from '#ui/cars/carName';
import { FavoriteButton } from '#ui/cars/FavoriteButton';
import { LiveQuantity } from '#ui/cars/LiveQuantity';
import { Plate } from '#ui/cars/Plate';
import { useT } from '#ui/i18n/useT';
import { Identifier } from '#ui/kit/Identifier';
import type { Column } from '#ui/kit/tableColumns';
import { LiveCell } from './LiveCell';

function quantityColumn(name: StateKey, header: string, hideBelow: 'sm' | 'md' | 'lg'): Column<FleetRow> {
  const cell = (car: FleetRow) => (
    <LiveCell car={car}>{(state) => <LiveQuantity state={state} name={name} />}</LiveCell>
  );
  return { id: name, header, cell, hideBelow, width: name === 'mileage' ? 120 : 92, align: 'end' };
}

export function useCarColumns(mode: SearchMode): Column<FleetRow>[] {
  const t = useT();
  return useMemo(() => {
    // The identifier that is being searched is the one worth seeing.
    const identifier = mode === 'all' || mode === 'number' ? 'vin' : mode;
    return [
      {
        id: 'name',
        header: t('car.field.name'),
        cell: (car) => <Link href={`/cars/${car.uuid}`}>{carName(car)}</Link>,
      },
      {
        id: 'number',
        header: t('car.field.number'),
        width: 120,
        hideBelow: 'sm',
        cell: (car) => <Plate number={car.number} />,
      },
      {
        id: 'activity',
        header: t('cars.column.activity'),
        width: 190,
        cell: (car) => <LiveCell car={car}>{(state) => <ActivityStatus state={state} />}</LiveCell>,
      },
      quantityColumn('speed', t('cars.column.speed'), 'sm'),
      quantityColumn('fuel_percent', t('cars.column.fuel'), 'md'),
      quantityColumn('battery_voltage', t('cars.column.battery'), 'lg'),
      quantityColumn('mileage', t('cars.column.mileage'), 'lg'),
      {
        id: 'identifier',
        header: t(`car.field.${identifier}`),
        width: 200,
        hideBelow: 'md',
        cell: (car) => <Identifier value={car[identifier] || undefined} />,
      },
      {
        id: 'favorite',
        header: t('cars.favorites'),
        hideHeader: true,
        width: 48,
        cell: (car) => <FavoriteButton uuid={car.uuid} name={carName(car)} />,
      },
    ];
  }, [t, mode]);
}
