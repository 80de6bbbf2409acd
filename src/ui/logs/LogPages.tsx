import { ChevronLeft, ChevronRight, RotateCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { listLogs } from '#api/endpoints/logs';
import { QueryView } from '#ui/common/QueryView';
import { SkippedRows } from '#ui/common/SkippedRows';
import { useQuery } from '#ui/hooks/useQuery';
import { useT } from '#ui/i18n/useT';
import { Button } from '#ui/kit/Button';
import { IconButton } from '#ui/kit/IconButton';
import styles from './Logs.module.css';
import { LogTable } from './LogTable';
import type { LogQuery } from './useLogFilters';

const PAGE_SIZE = 50;

interface Props {
  filters: LogQuery;
  empty: ReactNode;
  /** Brings the period up to the present, and says whether that changed it. */
  advance?: () => boolean;
}

export function LogPages({ filters, empty, advance }: Props): ReactNode {
  const t = useT();
  const [cursors, setCursors] = useState<string[]>([]);
  const cursor = cursors.at(-1);
  const c = { limit: PAGE_SIZE, ...(cursor && { cursor, direction: 'after' }) };
  const query = useQuery(listLogs, { ...filters, c });
  const next = query.data?.c.isAfter ? query.data.c.stop : '';

  function refresh(): void {
    if (advance?.()) return;
    if (cursor) setCursors([]);
    else query.refetch();
  }

  return (
    <>
      <SkippedRows count={query.data?.skipped} />
      <div className={styles.rows}>
        <QueryView query={query}>
          {({ array }) => (array.length > 0 ? <LogTable key={cursor} records={array} /> : empty)}
        </QueryView>
      </div>
      <nav aria-label={t('logs.pages')} className={styles.pager}>
        <IconButton size="sm" icon={RotateCw} label={t('logs.refresh')} onClick={refresh} />
        <span role="status">{t('logs.page', { number: cursors.length + 1 })}</span>
        <Button
          size="sm"
          icon={ChevronLeft}
          disabledReason={cursor ? undefined : t('logs.noNewer')}
          onClick={() => setCursors(cursors.slice(0, -1))}
        >
          {t('logs.newer')}
        </Button>
        <Button
          size="sm"
          icon={ChevronRight}
          disabledReason={next ? undefined : t(query.isFetching ? 'kit.loading' : 'logs.noOlder')}
          onClick={() => setCursors([...cursors, next])}
        >
          {t('logs.older')}
        </Button>
      </nav>
    </>
  );
}
