import { useEffect, useRef, useState } from 'react';
import type { Endpoint } from '#api/endpoint';
import { useConsole } from '#ui/hooks/useConsole';
import { type BatchEnding, type ItemResult, runBatch } from './runBatch';

type Key = string | number;

export interface BatchState {
  phase: 'idle' | 'running' | BatchEnding;
  /** Of the latest run. */
  total: number;
  settled: number;
  /** Of every run so far, by the item's key. */
  results: ReadonlyMap<Key, ItemResult>;
}

export interface Batch<Args> extends BatchState {
  start: (items: readonly { key: Key; args: Args }[]) => void;
  cancel: () => void;
}

/** Many writes to one endpoint, with progress, cancelling and a result for each. Leaving the view cancels the rest. */
export function useBatch<Args extends object, Reply>(endpoint: Endpoint<Args, Reply>): Batch<Args> {
  const { write, queries } = useConsole();
  const [state, setState] = useState<BatchState>({ phase: 'idle', total: 0, settled: 0, results: new Map() });
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  async function run(items: Parameters<Batch<Args>['start']>[0]): Promise<void> {
    if (running.current) return;
    running.current = new AbortController();
    const warn = (event: Event): void => event.preventDefault();
    window.addEventListener('beforeunload', warn);
    const release = queries.holdRefetches();
    setState(({ results }) => ({ phase: 'running', total: items.length, settled: 0, results }));

    const phase = await runBatch({
      items,
      signal: running.current.signal,
      write: ({ args }) => write(endpoint, args, { isQuiet: true, isFailureShown: true }).outcome,
      onResult: ({ key }, result) =>
        setState((now) => ({
          ...now,
          settled: now.settled + 1,
          results: new Map(now.results).set(key, result),
        })),
    });

    release();
    window.removeEventListener('beforeunload', warn);
    running.current = undefined;
    setState((now) => ({ ...now, phase }));
  }

  return { ...state, start: (items) => void run(items), cancel: () => running.current?.abort() };
}
