import { setImmediate as otherWork } from 'node:timers/promises';
import { chunksOf } from '../db/chunks';

/** Pauses between batches, so that going through a whole fleet does not hold up live updates. */
export async function* paced<Item>(items: readonly Item[]): AsyncGenerator<Item[]> {
  for (const batch of chunksOf(items)) {
    yield batch;
    await otherWork();
  }
}
