import { EMPTY, from, tap } from 'rxjs';
import type { Endpoint } from '#api/endpoint';
import { isRefusal, leavesOutcomeUnknown, type Outcome } from '#api/failure';
import { toReplyEvent } from '#streams/rest';
import { batchMachine } from '../batch';
import { type Actor, isBusy, whenAtRest } from './actors';
import type { Core } from './core';
import type { Queries } from './queries';
import type { StartWrite } from './writes';

export type ItemResult = { kind: 'done' | 'unknown' } | { kind: 'failed' | 'exists'; code: string };

/** It shows no toast: the batch reports it. */
export type BatchWrite = <Args extends object, Reply>(
  endpoint: Endpoint<Args, Reply>,
  args: Args,
) => Promise<Outcome<Reply>>;

export interface BatchItem {
  key: string | number;
  name: string;
  send: (write: BatchWrite) => Promise<Outcome<unknown>>;
}

export interface Batch {
  actor: Actor<typeof batchMachine>;
  /** Of every run so far, by the item's key. Both change in place, and the actor tells when. */
  items: ReadonlyMap<BatchItem['key'], BatchItem>;
  results: ReadonlyMap<BatchItem['key'], ItemResult>;
  /** Before a run that has nothing to do with the earlier ones. */
  forget: () => void;
  /** Tells whether every item was done. */
  run: (items: readonly BatchItem[]) => Promise<boolean>;
  /** Whether an item of the latest run failed, or may have. */
  hasTrouble: () => boolean;
  /** Those of the latest run that failed or were not sent. One whose outcome is unknown is among them only if a repeat would be recognised. */
  left: () => BatchItem[];
}

/** `existsCodes` are the refusals that mean that there was nothing left to do. */
export function createBatch(
  { core, write, queries }: { core: Core; write: StartWrite; queries: Queries },
  existsCodes: readonly string[] = [],
): Batch {
  const items = new Map<BatchItem['key'], BatchItem>();
  const results = new Map<BatchItem['key'], ItemResult>();
  let queue: readonly BatchItem[] = [];

  function resultOf(outcome: Outcome<unknown>): ItemResult {
    if (outcome.ok) return { kind: 'done' };
    const { failure } = outcome;
    if (leavesOutcomeUnknown(failure)) return { kind: 'unknown' };
    return {
      kind: isRefusal(failure) && existsCodes.includes(failure.code) ? 'exists' : 'failed',
      code: failure.code,
    };
  }

  const quietly: BatchWrite = (endpoint, args) =>
    write(endpoint, args, { isQuiet: true, isFailureShown: true, isInBatch: true }).outcome;
  const actor = core.actors.create((effect) =>
    batchMachine.provide({
      actors: {
        write: effect(({ index }) => {
          const item = queue[index];
          if (!item) return EMPTY;
          return from(item.send(quietly)).pipe(
            tap((outcome) => results.set(item.key, resultOf(outcome))),
            toReplyEvent(() => undefined),
          );
        }),
      },
    }),
  );

  return {
    actor,
    items,
    results,
    forget() {
      items.clear();
      results.clear();
    },
    async run(next) {
      if (isBusy(actor.getSnapshot())) return false;
      queue = next;
      for (const item of next) items.set(item.key, item);
      const release = queries.holdRefetches();
      actor.start();
      const ended = whenAtRest(actor);
      actor.send({ type: 'START', total: next.length });
      await ended;
      release();
      return next.every(({ key }) => results.get(key)?.kind === 'done');
    },
    hasTrouble: () => queue.some(({ key }) => /failed|unknown/.test(results.get(key)?.kind ?? '')),
    left: () =>
      queue.filter(({ key }) => {
        const kind = results.get(key)?.kind ?? 'failed';
        return kind === 'failed' || (kind === 'unknown' && existsCodes.length > 0);
      }),
  };
}
