import { type ReactNode, use, useMemo } from 'react';
import { Link } from 'wouter';
import { carName } from '#domain/carName';
import { dayOf } from '#domain/period';
import { type CarState, statusOf } from '#domain/state/carState';
import type { FleetRow } from '#streams/fleet';
import { ActivityStatus } from '#ui/entities/car/ActivityStatus';
import { FavoriteButton } from '#ui/entities/car/FavoriteButton';
import { LiveQuantity } from '#ui/entities/car/LiveQuantity';
import { Plate } from '#ui/entities/car/Plate';
import { LivePlaceName } from '#ui/entities/place/PlaceName';
import { useNow } from '#ui/kit/hooks/useNow';
import { type MessageId, useFormat, useT } from '#ui/kit/i18n/wording';
import { Identifier } from '#ui/kit/Identifier';
import { Missing, Quantity } from '#ui/kit/Quantity';
import type { Column } from '#ui/kit/tables/tableColumns';
import { paths } from '#ui/paths';
import { SelectionContext } from './bulk/selection';
import styles from './Cars.module.css';
import {
  type ColumnId,
  DAY_COLUMNS,
  type FleetParams,
  type LIVE_COLUMNS,
  readColumns,
  type TEXT_COLUMNS,
} from './fleetParams';
import { LiveCell } from './LiveCell';
import { Reasons } from './Reasons';
import { ThenStatus } from './ThenStatus';
import { useToday } from './useToday';

type Look = Omit<Column<FleetRow>, 'id' | 'header'>;

export const COLUMN_TITLES: Record<ColumnId, MessageId> = {
  number: 'car.field.number',
  activity: 'cars.column.activity',
  since: 'fleet.column.since',
  where: 'places.where',
  departure: 'fleet.column.departure',
  today: 'fleet.column.today',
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

function Since({ state }: { state: CarState }): ReactNode {
  const format = useFormat();
  const { since } = statusOf(state);
  const isToday = useNow((now) => (since ?? 0) >= dayOf(now).start);
  if (!since) return <Missing />;
  return isToday ? format.time(since) : format.dateTime(since);
}

function DayCell({ car, id }: { car: FleetRow; id: (typeof DAY_COLUMNS)[number] }): ReactNode {
  const format = useFormat();
  const total = useToday(({ totals }) => totals.get(car.uuid));
  if (id === 'today') return <Quantity value={total?.km} unit="km" digits={1} />;
  return total?.departure ? format.time(total.departure) : <Missing />;
}

function SelectBox({ car }: { car: FleetRow }): ReactNode {
  const t = useT();
  const { uuids, set } = use(SelectionContext);

  function toggle(): void {
    const next = new Set(uuids);
    if (!next.delete(car.uuid)) next.add(car.uuid);
    set(next);
  }

  return (
    <label className={styles.selectBox}>
      <input
        type="checkbox"
        aria-label={t('fleet.select', { name: carName(car) })}
        checked={uuids.has(car.uuid)}
        onChange={toggle}
      />
    </label>
  );
}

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
  number: { width: 120, hideBelow: 'sm', isSelfEvident: true, cell: (car) => <Plate number={car.number} /> },
  activity: {
    width: 202,
    isSelfEvident: true,
    cell: (car) => <LiveCell car={car}>{(state) => <ActivityStatus state={state} />}</LiveCell>,
  },
  since: { width: 148, cell: (car) => <LiveCell car={car}>{(state) => <Since state={state} />}</LiveCell> },
  where: {
    hideBelow: 'sm',
    isSelfEvident: true,
    cell: (car) => <LiveCell car={car}>{(state) => <LivePlaceName state={state} />}</LiveCell>,
  },
  departure: { width: 128, align: 'end', cell: (car) => <DayCell car={car} id="departure" /> },
  today: { width: 116, align: 'end', cell: (car) => <DayCell car={car} id="today" /> },
  attention: { hideBelow: 'sm', isSelfEvident: true, cell: (car) => <Reasons slot={car.slot} /> },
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

export function useCarColumns({ isMap, at, columns, mode }: FleetParams): Column<FleetRow>[] {
  const isPast = at !== undefined;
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
    if (isPast) {
      const then = {
        id: 'then',
        header: t('past.then'),
        width: 186,
        cell: (car: FleetRow) => <ThenStatus car={car} />,
      };
      return [select, { ...name, cell: carName }, then];
    }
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
      { ...name, cell: (car) => <Link href={paths.car(car.uuid).main}>{carName(car)}</Link> },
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
  }, [t, isMap, isPast, columns, mode]);
}
