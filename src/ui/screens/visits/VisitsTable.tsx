import { CirclePlay, SearchX } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { Link } from 'wouter';
import type { Page } from '#api/codecs';
import type { Visit } from '#api/endpoints/places';
import { carName } from '#domain/carName';
import type { Period } from '#domain/period';
import type { FileColumn } from '#domain/tables/cells';
import type { FleetRow } from '#streams/fleet';
import { useFleet } from '#ui/entities/car/useFleet';
import { momentAddress } from '#ui/entities/place/placeLinks';
import { useConsole } from '#ui/kit/hooks/useConsole';
import { changeParams, useUrlParam } from '#ui/kit/hooks/useUrlParams';
import { useFormat, useT } from '#ui/kit/i18n/wording';
import { SearchField } from '#ui/kit/SearchField';
import { StateView } from '#ui/kit/states/StateView';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';
import { TableExportMenu } from '#ui/kit/tables/TableExportMenu';
import { useSharedColumns } from '#ui/kit/tables/useSharedColumns';
import { paths } from '#ui/paths';
import css from './Visits.module.css';

type Row = Visit & { car: FleetRow | undefined };

/** Allows for the time that the reply took. */
const STILL_THERE_S = 5;

const nameOf = ({ car, uuidCar }: Row): string => (car ? carName(car) : uuidCar);

export function VisitsTable({
  name,
  period,
  visits,
}: {
  name: string;
  period: Period;
  visits: Page<Visit>;
}): ReactNode {
  const t = useT();
  const format = useFormat();
  const { time } = useSharedColumns();
  const {
    core,
    fleet: {
      rows: { find },
    },
  } = useConsole();
  // The visit of a car that has not left ends at the time of the reply.
  const read = useMemo(() => ({ visits, at: core.serverTime.now() }), [visits, core]);
  const search = useUrlParam('q');
  const fleet = useFleet(search);
  const rows = useMemo(() => {
    const found = search.trim() && new Set(fleet.found.map(({ uuid }) => uuid));
    return visits.array
      .filter(({ uuidCar }) => !found || found.has(uuidCar))
      .map((visit) => ({ ...visit, car: find(visit.uuidCar) }))
      .sort((a, b) => b.start - a.start);
  }, [visits, find, fleet.found, search]);

  if (fleet.failure) return <StateView kind="failed" code={fleet.failure.code} onRetry={fleet.retry} />;
  if (visits.array.length === 0)
    return <StateView kind="empty" icon={SearchX} title={t('visits.nobody')} text={name} />;

  const columns: Column<Row>[] = [
    {
      id: 'car',
      header: t('logs.car'),
      cell: (row) => (
        <Link href={paths.car(row.uuidCar).main}>
          {nameOf(row)} {row.car?.name && <small className={css.plate}>{row.car.number}</small>}
          {row.driverName && <small className={css.plate}> · {row.driverName}</small>}
        </Link>
      ),
    },
    {
      id: 'start',
      header: t('visits.arrival'),
      width: 168,
      cell: (row) => (
        <Link href={momentAddress(row.uuidCar, row)} className={css.moment} title={t('visits.onTrack')}>
          <CirclePlay size={15} aria-hidden />
          {row.start > period.start ? format.dateTime(row.start) : t('visits.before')}
        </Link>
      ),
    },
    {
      id: 'stop',
      header: t('visits.departure'),
      width: 140,
      cell: ({ start, stop }) => {
        if (stop >= read.at - STILL_THERE_S) return t('visits.still');
        if (stop >= period.stop) return t('visits.after');
        return format.date(start) === format.date(stop) ? format.time(stop) : format.dateTime(stop);
      },
    },
    {
      id: 'stay',
      header: t('visits.stay'),
      width: 104,
      align: 'end',
      cell: (row) => format.duration(row.stop - row.start),
    },
  ];
  const fileColumns: FileColumn<Row>[] = [
    { header: t('logs.car'), width: 28, cell: nameOf },
    { header: t('car.field.number'), cell: ({ car }) => car?.number },
    { header: t('reports.column.driver'), width: 28, cell: ({ driverName }) => driverName },
    { header: t('places.where'), width: 40, cell: () => name },
    time(t('visits.arrival'), (row) => row.start),
    time(t('visits.departure'), (row) => row.stop),
    { header: t('export.minutes'), cell: (row) => Math.round((row.stop - row.start) / 0.6) / 100 },
  ];
  return (
    <>
      <div className={css.head}>
        <p role="status">
          <strong>{name}</strong>
          {t('visits.count', { visits: rows.length, cars: new Set(rows.map(({ uuidCar }) => uuidCar)).size })}
        </p>
        <SearchField label={t('cars.search')} value={search} onChange={(q) => changeParams({ q })} />
        <TableExportMenu
          iconOnly
          name={t('visits.title')}
          columns={fileColumns}
          rows={{ array: rows, skipped: visits.skipped }}
          disabledReason={fleet.isComplete ? undefined : t('export.waitForList')}
        />
      </div>
      <Table
        fill
        label={t('visits.title')}
        columns={columns}
        rows={rows}
        rowKey={(row) => `${row.uuidCar} ${row.start}`}
        empty={<StateView kind="noMatches" onClear={() => changeParams({ q: '' })} />}
      />
    </>
  );
}
