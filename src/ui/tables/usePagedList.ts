import type { Page } from '#api/codecs';
import type { Endpoint } from '#api/endpoint';
import { useUrlParams } from '#ui/hooks/useUrlParams';
import { type PageArgs, type Pages, usePages } from './usePages';

const PAGE_SIZE = 100;

export interface PagedList<Row> extends Pages<Row> {
  search: string;
  setSearch: (text: string) => void;
}

/** The pages of a list that is searched on the server, with the search kept in the URL. */
export function usePagedList<Args extends PageArgs & { search?: string }, Row>(
  endpoint: Endpoint<Args, Page<Row>>,
  filter: NoInfer<Args>,
  pollMs?: number,
): PagedList<Row> {
  const [params, setParams] = useUrlParams();
  const search = params.get('q') ?? '';
  const pages = usePages(endpoint, { ...filter, search: search.trim() }, { limit: PAGE_SIZE, pollMs });
  return { ...pages, search, setSearch: (q) => setParams({ q }) };
}
