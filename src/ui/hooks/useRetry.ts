import { useEffect, useEffectEvent } from 'react';
import { useConsole } from './useConsole';

/** Has any Retry button repeat a failed read that is no query. Returns what this view's own button does. */
export function useRetry(hasFailed: boolean, readAgain: () => void): () => void {
  const { retry, retries$ } = useConsole();
  const onRetry = useEffectEvent(readAgain);
  useEffect(() => {
    const listening = hasFailed ? retries$.subscribe(() => onRetry()) : undefined;
    return () => listening?.unsubscribe();
  }, [retries$, hasFailed]);
  return retry;
}
