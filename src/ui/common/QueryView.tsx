import type { ReactNode } from 'react';
import type { QueryResult } from '#ui/hooks/useQuery';
import { StateView } from '#ui/kit/StateView';

interface Props<Reply> {
  query: QueryResult<Reply>;
  /** A way on when the read fails, beside "retry". */
  action?: ReactNode;
  children: (data: Reply) => ReactNode;
}

/** The data of a read, or its loading or failed state in the data's place. */
export function QueryView<Reply>({ query, action, children }: Props<Reply>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (query.failure)
    return <StateView kind="failed" code={query.failure.code} onRetry={query.refetch} action={action} />;
  return <StateView kind="loading" />;
}
