import { useMemo } from 'react';
import { listFavorites } from '#api/endpoints/favorites';
import { type QueryResult, useQuery } from '#ui/hooks/useQuery';

export function useFavorites(): QueryResult<ReadonlySet<string>> {
  const query = useQuery(listFavorites, {});
  const data = useMemo(() => query.data && new Set(query.data.uuidCarArray), [query.data]);
  return { ...query, data };
}
