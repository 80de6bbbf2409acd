import type { ReactNode } from 'react';
import { useT } from '../i18n/wording';
import { Toolbar } from '../layout';
import { Panel } from '../Panel';
import { SearchField } from '../SearchField';
import { QueryView, SkippedRows } from '../states/QueryView';
import { StateView } from '../states/StateView';
import { Pager } from './Pager';
import { Table } from './Table';
import type { Column } from './tableColumns';
import type { PagedList } from './usePages';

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
          {({ array }) => <Table key={page} {...table} rows={array} empty={nothing} />}
        </QueryView>
      </Panel>
    </>
  );
}
