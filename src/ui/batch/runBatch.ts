import { isRefusal, leavesOutcomeUnknown, type Outcome } from '#api/failure';

export type ItemResult = { kind: 'done' | 'unknown' } | { kind: 'failed'; code: string };
export type BatchEnding = 'finished' | 'cancelled' | 'interrupted';

interface Batch<Item> {
  items: readonly Item[];
  write: (item: Item) => Promise<Outcome<unknown>>;
  onResult: (item: Item, result: ItemResult) => void;
  signal: AbortSignal;
}

function resultOf(outcome: Outcome<unknown>): ItemResult {
  if (outcome.ok) return { kind: 'done' };
  const { failure } = outcome;
  return leavesOutcomeUnknown(failure) ? { kind: 'unknown' } : { kind: 'failed', code: failure.code };
}

/**
 * Writes the items in turn. A refusal concerns one item, so the rest go on; a lost connection or a failing server
 * concerns them all, and ends the batch. Cancelling lets the write under way finish, so that its result is known.
 */
export async function runBatch<Item>({ items, write, onResult, signal }: Batch<Item>): Promise<BatchEnding> {
  for (const item of items) {
    if (signal.aborted) return 'cancelled';
    const outcome = await write(item);
    onResult(item, resultOf(outcome));
    if (!outcome.ok && !isRefusal(outcome.failure)) return 'interrupted';
  }
  return 'finished';
}
