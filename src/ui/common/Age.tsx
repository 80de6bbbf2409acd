import type { ReactNode } from 'react';
import { useNow } from '#ui/hooks/useNow';
import { useFormat } from '#ui/i18n/useFormat';

/** "3 s ago", kept up to date. `at` is in Unix seconds. */
export function Age({ at }: { at: number }): ReactNode {
  const format = useFormat();
  const age = useNow((now) => format.age(now - at));
  return <span title={format.dateTime(at, 'second')}>{age}</span>;
}
