import { useEffect, useState } from 'react';
import type { Outcome } from '#api/failure';
import { readTextFile } from '#streams/rawCalls';
import { useConsole } from '#ui/hooks/useConsole';
import type { QueryResult } from '#ui/hooks/useQuery';

/** Reads one file, which is no part of the API. Give the view a new key for another address. */
export function useTextFile(url: string): QueryResult<string> {
  const { core, retry } = useConsole();
  const { fetch } = core;
  const [outcome, setOutcome] = useState<Outcome<string>>();
  useEffect(() => {
    const reading = outcome ? undefined : readTextFile(fetch, url).subscribe(setOutcome);
    return () => reading?.unsubscribe();
  }, [fetch, url, outcome]);
  return {
    ...(outcome && (outcome.ok ? { data: outcome.reply } : { failure: outcome.failure })),
    isFetching: !outcome,
    refetch() {
      setOutcome(undefined);
      retry();
    },
  };
}
