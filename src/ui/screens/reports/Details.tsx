import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type DetailRow, listDetails, type ReportArgs } from '#api/endpoints/fleetReports';
import { detailColumns, type ReportColumn } from '#api/reportTables';
import { writePeriodChoice } from '#domain/period';
import type { DetailKind } from '#domain/reports/report';
import { momentAddress } from '#ui/entities/place/placeLinks';
import { PlaceName } from '#ui/entities/place/PlaceName';
import { useAccess } from '#ui/kit/hooks/useAccess';
import { useFormat, useT } from '#ui/kit/i18n/wording';
import { Panel } from '#ui/kit/Panel';
import { QueryView } from '#ui/kit/states/QueryView';
import { StateView } from '#ui/kit/states/StateView';
import { Pager } from '#ui/kit/tables/Pager';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';
import { usePages } from '#ui/kit/tables/usePages';
import { paths, withQuery } from '#ui/paths';
import css from './Reports.module.css';
import { pixelsOf } from './SummaryTable';
import type { Report } from './useReport';

const PAGE_SIZE = 500;
/** A usual name on one line, and its plate on the next. */
const CAR_WIDTH_PX = 172;
const PLACES: Partial<Record<string, 'from' | 'to'>> = { place: 'from', from: 'from', to: 'to' };

export function Details({
  report,
  args,
  kind,
}: {
  report: Report;
  args: ReportArgs;
  kind: DetailKind;
}): ReactNode {
  const [t, format] = [useT(), useFormat()];
  const pages = usePages(listDetails, { ...args, kind }, { limit: PAGE_SIZE });
  const seesPlaces = useAccess().may('seePosition');

  function cellOf({ id, text }: ReportColumn<DetailRow>, row: DetailRow): ReactNode {
    const place = PLACES[id] && row[PLACES[id]];
    if (place) return <PlaceName isBulk place={place} />;
    if (id === 'car')
      return (
        <Link href={paths.car(row.uuidCar).main}>
          {row.name} {row.number !== row.name && <small className={css.soft}>{row.number}</small>}
        </Link>
      );
    if ((id !== 'start' && id !== 'moment') || !seesPlaces || kind === 'SILENCE') return text?.(row);
    const whole = withQuery(paths.car(row.uuidCar).map, {
      period: writePeriodChoice({ start: row.start, stop: row.stop + 1 }),
    });
    return (
      <Link href={kind === 'TRIPS' ? whole : momentAddress(row.uuidCar, row)} title={t('visits.onTrack')}>
        {text?.(row)}
      </Link>
    );
  }
  const columns = detailColumns(report.words, report.timeZone, kind)
    .filter(({ text, id }) => text && (seesPlaces || !PLACES[id]))
    .map((column): Column<DetailRow> => ({
      id: column.id,
      header: column.title,
      width: column.id === 'car' ? CAR_WIDTH_PX : (column.width ?? 0) < 20 ? pixelsOf(column) : undefined,
      wraps: column.id === 'car',
      align: column.isNumber ? 'end' : undefined,
      cell: (row) => cellOf(column, row),
    }));

  function sumOf(rows: readonly DetailRow[]): string {
    const sum = (of: (row: DetailRow) => number | undefined): number =>
      rows.reduce((total, row) => total + (of(row) ?? 0), 0);
    return [
      t(pages.back || pages.forward ? 'reports.rows.page' : 'reports.rows', { count: rows.length }),
      kind === 'TRIPS' &&
        format.quantity(sum(({ mileage = 0 }) => Math.round(mileage * 1000)) / 1000, 'km', 1),
      kind !== 'FUEL' && format.duration(sum((row) => row.time)),
    ]
      .filter(Boolean)
      .join(' · ');
  }

  return (
    <Panel
      flush
      title={pages.query.data?.array.length ? sumOf(pages.query.data.array) : undefined}
      actions={(pages.back ?? pages.forward) && <Pager {...pages} />}
    >
      <QueryView query={pages.query}>
        {({ array }) =>
          array.length > 0 ? (
            <div className={css.table}>
              <Table
                key={pages.page}
                label={t(`reports.kind.${kind}`)}
                columns={columns}
                rows={array}
                rowKey={(row) => `${row.uuidCar} ${row.start} ${row.areaName}`}
                maxHeight={720}
              />
            </div>
          ) : (
            <StateView kind="empty" icon={SearchX} title={t('reports.nothing')} />
          )
        }
      </QueryView>
    </Panel>
  );
}
