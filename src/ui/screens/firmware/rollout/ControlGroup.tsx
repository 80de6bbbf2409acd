import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { Link } from 'wouter';
import { compareRollout } from '#api/endpoints/rollouts';
import { troubleMeaning } from '#domain/ecu/troubleMeanings';
import type { Comparison } from '#domain/rollouts/controlGroup';
import { measureName } from '#domain/rollouts/wording';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useLanguage, useT } from '#ui/kit/i18n/wording';
import { Panel } from '#ui/kit/Panel';
import { QueryView } from '#ui/kit/states/QueryView';
import { Status } from '#ui/kit/Status';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';
import { paths, withQuery } from '#ui/paths';
import css from './Rollout.module.css';

const POLL_MS = 10_000;
const MOST_ROWS = 8;

/** The difference as a dot, and its interval as a line, on a scale from −100 to +100 points. */
function Interval({ low, difference, high, isHarm }: Comparison): ReactNode {
  const at = (share: number): string => `${50 + 50 * share}%`;
  return (
    <svg className={css.interval} data-harm={isHarm || undefined} aria-hidden>
      <line x1="50%" x2="50%" y1={0} y2="100%" />
      <line x1={at(low)} x2={at(high)} y1="50%" y2="50%" />
      <circle cx={at(difference)} cy="50%" r={4} />
    </svg>
  );
}

export function ControlGroup({ fileName }: { fileName: string }): ReactNode {
  const [t, words, language] = [useT(), useIntl(), useLanguage()];
  const query = useQuery(compareRollout, { fileName }, { pollMs: POLL_MS });
  const isKnown = ({ updated, control }: Comparison): boolean => updated > 0 && control > 0;
  const share = (hit: number, all: number): string =>
    all > 0 ? t('faults.share', { count: hit, all, share: hit / all }) : t('reports.noData');
  const points = (value: number): string =>
    words.formatNumber(100 * value, { maximumFractionDigits: 0, signDisplay: 'exceptZero' });
  const columns: Column<Comparison>[] = [
    {
      id: 'measure',
      header: t('rollout.control.measure'),
      cell: ({ measure }) =>
        measure.includes('-') ? (
          <>
            <Link href={withQuery(paths.faults, { code: measure })}>{measure}</Link>{' '}
            {troubleMeaning(measure, language)}
          </>
        ) : (
          measureName(words, measure)
        ),
    },
    {
      id: 'updated',
      header: t('rollout.control.updated'),
      width: 150,
      cell: (row) => share(row.updatedHit, row.updated),
    },
    {
      id: 'control',
      header: t('rollout.control.others'),
      width: 150,
      cell: (row) => share(row.controlHit, row.control),
    },
    {
      id: 'difference',
      header: t('rollout.control.difference'),
      width: 200,
      cell: (row) => isKnown(row) && `${points(row.difference)} (${points(row.low)} … ${points(row.high)})`,
    },
    {
      id: 'interval',
      header: t('rollout.control.interval'),
      width: 160,
      hideBelow: 'lg',
      cell: (row) => isKnown(row) && <Interval {...row} />,
    },
    {
      id: 'verdict',
      header: t('rollout.control.verdict'),
      width: 170,
      isSelfEvident: true,
      cell: (row) =>
        isKnown(row) && (
          <Status tone={row.isHarm ? 'danger' : 'neutral'}>
            {t(row.isHarm ? 'rollout.control.harm' : 'rollout.control.noHarm')}
          </Status>
        ),
    },
  ];
  return (
    <Panel flush title={t('rollout.control')}>
      <QueryView query={query}>
        {({ array }) => (
          <Table
            label={t('rollout.control')}
            columns={columns}
            rows={array.slice(0, MOST_ROWS)}
            rowKey={({ measure }) => measure}
            empty={<p className={css.note}>{t('rollout.control.empty')}</p>}
          />
        )}
      </QueryView>
    </Panel>
  );
}
