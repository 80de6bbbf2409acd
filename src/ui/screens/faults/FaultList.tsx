import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { Link } from 'wouter';
import { type FleetFault, listFaults } from '#api/endpoints/faults';
import { foldForSearch } from '#domain/carSearch';
import { troubleMeaning } from '#domain/ecu/troubleMeanings';
import type { FileColumn } from '#domain/tables/cells';
import { Sparkline } from '#ui/kit/charts/Sparkline';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useUrlParams } from '#ui/kit/hooks/useUrlParams';
import { useFormat, useLanguage, useT } from '#ui/kit/i18n/wording';
import { Toolbar } from '#ui/kit/layout';
import { Panel } from '#ui/kit/Panel';
import { SearchField } from '#ui/kit/SearchField';
import { Segmented } from '#ui/kit/Segmented';
import { QueryView } from '#ui/kit/states/QueryView';
import { StateView } from '#ui/kit/states/StateView';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';
import { TableExportMenu } from '#ui/kit/tables/TableExportMenu';
import { useSharedColumns } from '#ui/kit/tables/useSharedColumns';
import { paths, withQuery } from '#ui/paths';

const POLL_MS = 60_000;
const FILTERS = ['all', 'active', 'stored'] as const;

const weekChange = ({ trendArray }: FleetFault): number =>
  (trendArray.at(-1) ?? 0) - (trendArray.at(-8) ?? 0);

export function FaultList(): ReactNode {
  const [t, format, language, words] = [useT(), useFormat(), useLanguage(), useIntl()];
  const { time } = useSharedColumns();
  const [params, setParams] = useUrlParams();
  const search = params.get('q') ?? '';
  const filter = FILTERS.find((name) => name === params.get('state')) ?? 'all';
  const query = useQuery(listFaults, {}, { pollMs: POLL_MS });
  const meaningOf = ({ code }: FleetFault): string => troubleMeaning(code, language);
  const rows = (query.data?.array ?? []).filter(
    (fault) =>
      (filter === 'all' || fault[`${filter}Cars`] > 0) &&
      foldForSearch(`${fault.code} ${meaningOf(fault)}`).includes(foldForSearch(search.trim())),
  );

  const columns: Column<FleetFault>[] = [
    {
      id: 'code',
      header: t('faults.code'),
      width: 110,
      cell: ({ code }) => <Link href={withQuery(paths.faults, { code })}>{code}</Link>,
    },
    { id: 'meaning', header: t('faults.meaning'), isSelfEvident: true, cell: meaningOf },
    {
      id: 'active',
      header: t('faults.state.active'),
      width: 96,
      align: 'end',
      cell: ({ activeCars }) => words.formatNumber(activeCars),
    },
    {
      id: 'stored',
      header: t('faults.state.stored'),
      width: 116,
      align: 'end',
      cell: ({ storedCars }) => words.formatNumber(storedCars),
    },
    {
      id: 'trend',
      header: t('faults.trend'),
      width: 134,
      hideBelow: 'sm',
      cell: ({ trendArray }) => (
        <Sparkline
          counts={trendArray}
          label={t('faults.trend.label', { from: trendArray[0] ?? 0, to: trendArray.at(-1) ?? 0 })}
        />
      ),
    },
    {
      id: 'week',
      header: t('faults.week'),
      width: 100,
      align: 'end',
      cell: (fault) => words.formatNumber(weekChange(fault), { signDisplay: 'exceptZero' }),
    },
    {
      id: 'first',
      header: t('faults.firstSeen'),
      width: 116,
      hideBelow: 'lg',
      cell: ({ firstSeen }) => format.date(firstSeen),
    },
    {
      id: 'last',
      header: t('faults.lastSeen'),
      width: 130,
      hideBelow: 'md',
      cell: ({ lastSeen }) => format.date(lastSeen),
    },
  ];
  const file: FileColumn<FleetFault>[] = [
    { header: t('faults.code'), cell: ({ code }) => code },
    { header: t('faults.meaning'), width: 60, cell: meaningOf },
    { header: t('faults.state.active'), cell: ({ activeCars }) => activeCars },
    { header: t('faults.state.stored'), cell: ({ storedCars }) => storedCars },
    { header: t('faults.week'), cell: weekChange },
    time(t('faults.firstSeen'), ({ firstSeen }) => firstSeen),
    time(t('faults.lastSeen'), ({ lastSeen }) => lastSeen),
  ];
  const nothing =
    search || filter !== 'all' ? (
      <StateView kind="noMatches" onClear={() => setParams({ q: '', state: '' })} />
    ) : (
      <StateView kind="empty" icon={CircleCheck} title={t('faults.empty')} text={t('faults.empty.text')} />
    );
  return (
    <>
      <Toolbar
        end={
          rows.length > 0 && (
            <TableExportMenu name={t('faults.title')} columns={file} rows={{ array: rows }} />
          )
        }
      >
        <SearchField label={t('faults.search')} value={search} onChange={(q) => setParams({ q })} />
        <Segmented
          label={t('rules.state')}
          value={filter}
          onChange={(state) => setParams({ state })}
          options={FILTERS.map((value) => ({ value, label: t(`faults.state.${value}`) }))}
        />
      </Toolbar>
      <Panel flush fill>
        <QueryView query={query}>
          {() => (
            <Table
              fill
              label={t('faults.view.codes')}
              columns={columns}
              rows={rows}
              rowKey={({ code }) => code}
              empty={nothing}
            />
          )}
        </QueryView>
      </Panel>
    </>
  );
}
