import { type RefObject, useEffect, useEffectEvent, useState } from 'react';
import { carName } from '#domain/carName';
import { MARKS, REASONS } from '#domain/fleet/marks';
import { sortInSlices, type SortValue } from '#domain/fleet/order';
import { isOneOf } from '#domain/oneOf';
import type { FleetRow } from '#streams/fleet';
import { repeated$ } from '#streams/repeated';
import { usePlaceNamer } from '#ui/entities/place/usePlaceNames';
import { useConsole } from '#ui/kit/hooks/useConsole';
import { runInSlices } from '#ui/kit/runInSlices';
import { DAY_COLUMNS, type FleetParams, LIVE_COLUMNS, readSort, TEXT_COLUMNS } from './fleetParams';
import type { FleetScope, LiveTests } from './useFleetScope';
import { useFleetWatch } from './useFleetWatch';
import { useDayWatch } from './useToday';

/** How often live values may reorder the list, or move cars into and out of it. */
const REARRANGE_MS = 2000;
const ACTIVITY_BITS = MARKS.driving | MARKS.parked | MARKS.offline;

/** Longer lists are ordered by area alone: their addresses would be out of date before they were read. */
const MOST_SORTED_BY_ADDRESS = 2000;
const SORTED_LIVE = [...LIVE_COLUMNS, ...DAY_COLUMNS, 'activity', 'attention', 'since', 'where'];

type ValueOf = (car: FleetRow) => SortValue;

/** Gives the way to read a column's values, once what that needs is there. */
function useSortValues(
  column: string,
  { marksOf }: LiveTests,
): (cars: readonly FleetRow[], signal: AbortSignal) => Promise<ValueOf> {
  const { states } = useFleetWatch();
  const { totals } = useDayWatch().get();
  const nameAll = usePlaceNamer();

  function valueOf(): ValueOf {
    if (isOneOf(LIVE_COLUMNS, column)) return ({ slot }) => states.valueOf(slot, column);
    if (column === 'number' || isOneOf(TEXT_COLUMNS, column)) return (car) => car[column] || undefined;
    if (column === 'activity') return ({ slot }) => marksOf(slot) & ACTIVITY_BITS || undefined;
    if (column === 'since') return ({ slot }) => states.sinceOf(slot);
    if (column === 'departure') return ({ uuid }) => totals.get(uuid)?.departure;
    if (column === 'today') return ({ uuid }) => totals.get(uuid)?.km;
    if (column !== 'attention') return carName;
    return ({ slot }) => REASONS.findIndex((reason) => marksOf(slot) & MARKS[reason]) + 1 || undefined;
  }

  return async (cars, signal) => {
    if (column !== 'where') return valueOf();
    const names = await nameAll(
      cars.map(({ slot }) => states.positionOf(slot)),
      signal,
      cars.length > MOST_SORTED_BY_ADDRESS ? 'areas' : 'known',
    );
    const bySlot: string[] = [];
    cars.forEach(({ slot }, at) => (bySlot[slot] = names.ok ? (names.reply[at] ?? '') : ''));
    return ({ slot }) => bySlot[slot] || undefined;
  };
}

/**
 * The rows of the list, filtered and sorted. Live values rearrange them now and then, but never while the pointer
 * or the keyboard is on a row of `list`.
 */
export function useListedRows(
  scope: FleetScope,
  params: FleetParams,
  list: RefObject<HTMLElement | null>,
): { rows: readonly FleetRow[]; isPending: boolean } {
  const { clock } = useConsole().core;
  const { rows, live, isCounted } = scope;
  const sort = readSort(params.sort);
  const { filtersLive } = params;
  const sortsLive = SORTED_LIVE.includes(sort?.columnId ?? '');
  const sortValues = useSortValues(sort?.columnId ?? '', live);
  const isPlain = !sort && !filtersLive;
  const key = params.filterKey + params.sort;
  const [arranged, setArranged] = useState<{ rows: readonly FleetRow[]; from: unknown; key: string }>();

  const isInUse = (): boolean => Boolean(list.current?.querySelector('tbody:hover, tbody :focus-visible'));
  const arrange = useEffectEvent(async (signal: AbortSignal, mayWait: boolean) => {
    if (mayWait && isInUse()) return;
    const kept = filtersLive ? rows.filter(live.matches) : rows;
    const work = sort && sortInSlices(kept, await sortValues(kept, signal), sort.direction === 'descending');
    const next = work ? await runInSlices(work, signal) : kept;
    if (next && !signal.aborted && !(mayWait && isInUse())) setArranged({ rows: next, from: rows, key });
  });

  // Only the first complete count is worth an order at once: later ones come with reconnects, unasked.
  const [wasCounted, setWasCounted] = useState(false);
  if (isCounted && !wasCounted) setWasCounted(true);

  useEffect(() => {
    if (isPlain) return undefined;
    const restMs = filtersLive || sortsLive ? REARRANGE_MS : undefined;
    const arranging = repeated$(clock, restMs, (signal, isRepeat) => arrange(signal, isRepeat)).subscribe();
    return () => arranging.unsubscribe();
  }, [clock, rows, key, isPlain, filtersLive, sortsLive, wasCounted]);

  if (isPlain && arranged) setArranged(undefined);
  if (isPlain) return { rows, isPending: false };
  return { rows: arranged?.rows ?? rows, isPending: arranged?.key !== key || arranged.from !== rows };
}
