import { useState } from 'react';
import { addressOf } from '#api/address';
import type { Endpoint } from '#api/endpoint';
import { isRefusal } from '#api/failure';
import type { Query, QueryState } from '#machines/runtime/queries';
import { useConsole } from './useConsole';
import { useStore } from './useStore';

export interface QueryResult<Reply> extends QueryState<Reply> {
  refetch: () => void;
}

const WAITING = { isFetching: false };
const NOT_ASKED: Query<never> = {
  get: () => WAITING,
  subscribe: () => () => undefined,
  refetch: () => undefined,
};

/** Watches a read, shared with every view that asks for the same. Without `args` nothing is asked. */
export function useQuery<Args extends object, Reply>(
  endpoint: Endpoint<Args, Reply>,
  args: NoInfer<Args> | undefined,
  { pollMs }: { pollMs?: number } = {},
): QueryResult<Reply> {
  const { queries, retry } = useConsole();
  const key = args && `${addressOf(endpoint, args).path} ${pollMs}`;
  const select = (): { key: typeof key; query: Query<Reply> } => ({
    key,
    query: args ? queries.select(endpoint, args, pollMs) : NOT_ASKED,
  });
  const [held, setHeld] = useState(select);
  const current = held.key === key ? held : select();
  if (current !== held) setHeld(current);
  const state = useStore(current.query);
  return { ...state, refetch: state.failure && !isRefusal(state.failure) ? retry : current.query.refetch };
}
