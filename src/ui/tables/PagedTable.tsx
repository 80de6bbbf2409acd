import type { ReactNode } from 'react';
import { QueryView } from '#ui/common/QueryView';
import { SkippedRows } from '#ui/common/SkippedRows';
import { useT } from '#ui/i18n/useT';
import { Panel } from '#ui/kit/Panel';
import { SearchField } from '#ui/kit/SearchField';
import { StateView } from '#ui/kit/StateView';
import { Table } from '#ui/kit/Table';
import type { Column } from '#ui/kit/tableColumns';
import { Toolbar } from '#ui/kit/Toolbar';
import { Pager } from './Pager';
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
  const { query, search, setSearch, page } = list;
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
        <Pager {...list} />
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
