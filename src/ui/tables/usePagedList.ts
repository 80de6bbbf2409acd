import { useState } from 'react';
import type { Page } from '#api/codecs';
import type { Endpoint } from '#api/endpoint';
import { type QueryResult, useQuery } from '#ui/hooks/useQuery';
import { useUrlParams } from '#ui/hooks/useUrlParams';

const PAGE_SIZE = 100;

interface ListArgs {
  search?: string;
  c?: { limit?: number; cursor?: string; direction?: string };
}

export interface PagedList<Row> {
  query: QueryResult<Page<Row>>;
  search: string;
  setSearch: (text: string) => void;
  /** From 1. */
  page: number;
  back: (() => void) | undefined;
  forward: (() => void) | undefined;
}

/** One page of a list at a time, searched on the server, so that the list's length does not matter. */
export function usePagedList<Args extends ListArgs, Row>(
  endpoint: Endpoint<Args, Page<Row>>,
  filter: NoInfer<Args>,
): PagedList<Row> {
  const [params, setParams] = useUrlParams();
  const search = params.get('q') ?? '';
  const key = JSON.stringify([filter, search]);
  // The server pages forward only, so the way back is the cursors passed so far.
  const [trail, setTrail] = useState<{ key: string; cursors: string[] }>({ key, cursors: [] });
  if (trail.key !== key) setTrail({ key, cursors: [] });
  const { cursors } = trail;
  const cursor = cursors.at(-1);
  const c = { limit: PAGE_SIZE, ...(cursor && { cursor, direction: 'after' }) };
  const query = useQuery(endpoint, { ...filter, search: search.trim(), c });

  const back = cursor ? () => setTrail({ key, cursors: cursors.slice(0, -1) }) : undefined;
  const next = query.data?.c.isAfter && query.data.c.stop;
  if (query.data?.array.length === 0 && !next && !query.isFetching && trail.key === key) back?.();
  return {
    query,
    search,
    setSearch: (q) => setParams({ q }),
    page: cursors.length + 1,
    back,
    forward: next ? () => setTrail({ key, cursors: [...cursors, next] }) : undefined,
  };
}
