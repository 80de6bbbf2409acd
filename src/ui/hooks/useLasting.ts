import { isRefusal } from '#api/failure';
import { useLastLoaded } from './useLastLoaded';
import type { QueryResult } from './useQuery';

/** For one thing that is read by a list call. A failed list is emptied, which would take an open form with it. */
export function useLasting<Reply>(query: QueryResult<Reply>): QueryResult<Reply> {
  const last = useLastLoaded(query.data);
  return query.failure && isRefusal(query.failure) ? query : { ...query, data: last };
}
