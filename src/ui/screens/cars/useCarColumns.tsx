import { useMemo } from 'react';
import { Link } from 'wouter';
import type { FleetRow } from '#streams/fleet';
import { ActivityStatus } from '#ui/cars/ActivityStatus';
import { carName } from '#ui/cars/carName';
import { FavoriteButton } from '#ui/cars/FavoriteButton';
import { LiveQuantity } from '#ui/cars/LiveQuantity';
import { Plate } from '#ui/cars/Plate';
import type { MessageId } from '#ui/i18n/messageId';
import { useT } from '#ui/i18n/useT';
import { Identifier } from '#ui/kit/Identifier';
import type { Column } from '#ui/kit/tableColumns';
import { SelectBox } from './bulk/SelectBox';
import styles from './Cars.module.css';
import {
  type ColumnId,
  type FleetParams,
  type LIVE_COLUMNS,
  readColumns,
  type TEXT_COLUMNS,
} from './fleetParams';
import { LiveCell } from './LiveCell';
import { Reasons } from './Reasons';

type Look = Omit<Column<FleetRow>, 'id' | 'header'>;

export const COLUMN_TITLES: Record<ColumnId, MessageId> = {
  number: 'car.field.number',
  activity: 'cars.column.activity',
  attention: 'fleet.column.attention',
  speed: 'cars.column.speed',
  fuel_percent: 'cars.column.fuel',
  battery_voltage: 'cars.column.battery',
  mileage: 'cars.column.mileage',
  model: 'car.field.model',
  garageNumber: 'car.field.garageNumber',
  vin: 'car.field.vin',
  imei: 'car.field.imei',
  tid: 'car.field.tid',
  namiCode: 'car.field.namiCode',
  phone: 'car.field.phone',
};

function quantity(name: (typeof LIVE_COLUMNS)[number], width: number, hideBelow: Look['hideBelow']): Look {
  const cell = (car: FleetRow) => (
    <LiveCell car={car}>{(state) => <LiveQuantity state={state} name={name} />}</LiveCell>
  );
  return { cell, hideBelow, width, align: 'end' };
}

function identifier(name: (typeof TEXT_COLUMNS)[number], width: number): Look {
  return { width, hideBelow: 'lg', cell: (car) => <Identifier value={car[name] || undefined} /> };
}

const LOOKS: Record<ColumnId, Look> = {
  number: { width: 120, hideBelow: 'sm', cell: (car) => <Plate number={car.number} /> },
  activity: {
    width: 202,
    cell: (car) => <LiveCell car={car}>{(state) => <ActivityStatus state={state} />}</LiveCell>,
  },
  attention: { width: 98, hideBelow: 'sm', cell: (car) => <Reasons slot={car.slot} /> },
  speed: quantity('speed', 92, 'md'),
  fuel_percent: quantity('fuel_percent', 86, 'md'),
  battery_voltage: quantity('battery_voltage', 80, 'lg'),
  mileage: quantity('mileage', 120, 'lg'),
  model: { width: 150, cell: (car) => car.model },
  garageNumber: { width: 140, cell: (car) => car.garageNumber },
  vin: identifier('vin', 190),
  imei: identifier('imei', 180),
  tid: identifier('tid', 130),
  namiCode: identifier('namiCode', 180),
  phone: identifier('phone', 160),
};

export function useCarColumns({ isMap, columns, mode }: FleetParams): Column<FleetRow>[] {
  const t = useT();
  return useMemo(() => {
    const select: Column<FleetRow> = {
      id: 'select',
      header: t('fleet.selection'),
      hideHeader: true,
      width: 40,
      cell: (car) => <SelectBox car={car} />,
    };
    const name = { id: 'name', header: t('car.field.name'), sort: true };
    const optional = (id: ColumnId): Column<FleetRow> => ({
      ...LOOKS[id],
      id,
      header: t(COLUMN_TITLES[id]),
      sort: true,
      // A column that the user asked for stays on a narrow screen, where the table then scrolls sideways.
      ...(columns && { hideBelow: undefined }),
    });
    if (isMap) {
      const cell = (car: FleetRow) => (
        <span className={styles.named}>
          <span>{carName(car)}</span>
          <Reasons slot={car.slot} />
        </span>
      );
      return [select, { ...name, cell }, { ...optional('activity'), width: 186 }];
    }
    return [
      select,
      { ...name, cell: (car) => <Link href={`/cars/${car.uuid}`}>{carName(car)}</Link> },
      ...readColumns(columns, mode).map(optional),
      {
        id: 'favorite',
        header: t('cars.favorites'),
        hideHeader: true,
        width: 48,
        hideBelow: 'sm',
        cell: (car) => <FavoriteButton uuid={car.uuid} name={carName(car)} />,
      },
    ];
  }, [t, isMap, columns, mode]);
}
