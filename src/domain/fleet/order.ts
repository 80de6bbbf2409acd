import { inRanges, type Sliced } from '../slices';

/** Undefined is a missing value, which goes last in either direction. */
export type SortValue = string | number | undefined;

const MERGED_BETWEEN_PAUSES = 4096;

type Keyed<Row> = { row: Row; value: SortValue };

function* merge<Item>(first: Item[], second: Item[], compare: (a: Item, b: Item) => number): Sliced<Item[]> {
  const merged: Item[] = [];
  for (let a = 0, b = 0; ;) {
    const left = first[a];
    const right = second[b];
    if (left === undefined || right === undefined) return merged.concat(first.slice(a), second.slice(b));
    const takesLeft = compare(left, right) <= 0;
    if (takesLeft) a += 1;
    else b += 1;
    if (merged.push(takesLeft ? left : right) % MERGED_BETWEEN_PAUSES === 0) yield;
  }
}

/** A stable sort that pauses, because ordering 100,000 names at one go would freeze the page. */
export function* sortInSlices<Row>(
  rows: readonly Row[],
  valueOf: (row: Row) => SortValue,
  isDescending: boolean,
): Sliced<Row[]> {
  const sign = isDescending ? -1 : 1;
  const collator = new Intl.Collator('ru', { numeric: true });
  function compare({ value: a }: Keyed<Row>, { value: b }: Keyed<Row>): number {
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    if (typeof a === 'number' && typeof b === 'number') return sign * (a - b);
    return sign * collator.compare(String(a), String(b));
  }

  // Every value is read before the first pause, so that live ones cannot change under the sort.
  const keyed = rows.map((row) => ({ row, value: valueOf(row) }));
  let runs: Keyed<Row>[][] = [];
  yield* inRanges(keyed.length, (from, to) => runs.push(keyed.slice(from, to).toSorted(compare)));
  while (runs.length > 1) {
    const longer: Keyed<Row>[][] = [];
    for (let at = 0; at < runs.length; at += 2)
      longer.push(yield* merge(runs[at] ?? [], runs[at + 1] ?? [], compare));
    runs = longer;
  }
  return (runs[0] ?? []).map(({ row }) => row);
}
