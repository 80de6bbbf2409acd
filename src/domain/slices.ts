/** Long work that pauses now and then, so that a page can stay responsive while it runs. */
export type Sliced<Result> = Generator<void, Result, void>;

const SLICE_ITEMS = 2048;

/** Calls `work` for consecutive ranges that cover `0…count`, pausing after each. */
export function* inRanges(
  count: number,
  work: (from: number, to: number) => void,
  size = SLICE_ITEMS,
): Sliced<void> {
  for (let from = 0; from < count; from += size) {
    work(from, Math.min(count, from + size));
    yield;
  }
}

export function forEachSliced<Item>(
  items: readonly Item[],
  visit: (item: Item, index: number) => void,
): Sliced<void> {
  return inRanges(items.length, (from, to) =>
    items.slice(from, to).forEach((item, offset) => visit(item, from + offset)),
  );
}

/** Runs the work to its end with no pause. */
export function finish<Result>(work: Sliced<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
