import { useEffect, useState } from 'react';
import type { Outcome } from '#api/failure';
import { readTextFile } from '#streams/rawCalls';
import { useConsole } from '#ui/hooks/useConsole';
import type { QueryResult } from '#ui/hooks/useQuery';
import { useRetry } from '#ui/hooks/useRetry';

/** Reads one file, which is no part of the API. Give the view a new key for another address. */
export function useTextFile(url: string): QueryResult<string> {
  const { fetch } = useConsole().core;
  const [outcome, setOutcome] = useState<Outcome<string>>();
  useEffect(() => {
    const reading = outcome ? undefined : readTextFile(fetch, url).subscribe(setOutcome);
    return () => reading?.unsubscribe();
  }, [fetch, url, outcome]);
  const refetch = useRetry(outcome?.ok === false, () => setOutcome(undefined));
  return {
    ...(outcome && (outcome.ok ? { data: outcome.reply } : { failure: outcome.failure })),
    isFetching: !outcome,
    refetch,
  };
}
