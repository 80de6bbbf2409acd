import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { QueryView } from '#ui/common/QueryView';
import { SkippedRows } from '#ui/common/SkippedRows';
import { useT } from '#ui/i18n/useT';
import { IconButton } from '#ui/kit/IconButton';
import { Panel } from '#ui/kit/Panel';
import { Row } from '#ui/kit/Row';
import { SearchField } from '#ui/kit/SearchField';
import { StateView } from '#ui/kit/StateView';
import { Table } from '#ui/kit/Table';
import type { Column } from '#ui/kit/tableColumns';
import { Toolbar } from '#ui/kit/Toolbar';
import type { PagedList } from './usePagedList';

interface Props<Item> {
  list: PagedList<Item>;
  label: string;
  columns: readonly Column<Item>[];
  rowKey: (row: Item) => string;
  /** Shown when the list has no rows at all. */
  empty: ReactNode;
  actions?: ReactNode;
}

export function PagedTable<Item>({ list, empty, actions, ...table }: Props<Item>): ReactNode {
  const t = useT();
  const { query, search, setSearch, page, back, forward } = list;
  const nothing = search.trim() ? <StateView kind="noMatches" onClear={() => setSearch('')} /> : empty;
  return (
    <>
      <Toolbar end={actions}>
        <SearchField
          label={t('picker.search', { label: table.label })}
          placeholder={t('list.search')}
          value={search}
          onChange={setSearch}
        />
        {(back || forward) && (
          <Row gap={1}>
            <IconButton
              icon={ChevronLeft}
              label={t('list.previous')}
              disabledReason={back ? undefined : t('list.noPrevious')}
              onClick={back}
            />
            <span role="status">{t('list.page', { page })}</span>
            <IconButton
              icon={ChevronRight}
              label={t('list.next')}
              disabledReason={forward ? undefined : t('list.noNext')}
              onClick={forward}
            />
          </Row>
        )}
      </Toolbar>
      <SkippedRows count={query.data?.skipped} />
      <Panel flush>
        <QueryView query={query}>
          {({ array }) => (array.length > 0 ? <Table key={page} {...table} rows={array} /> : nothing)}
        </QueryView>
      </Panel>
    </>
  );
}
