import { useEffect, useMemo } from 'react';
import { listCars } from '#api/endpoints/cars';
import type { Failure } from '#api/failure';
import { toListedCar } from '#api/fleetPage';
import type { SearchMode } from '#domain/carSearch';
import { inRanges } from '#domain/slices';
import { type FleetRow, toFleetRow } from '#streams/fleet';
import { searchFleet, wholeTextOf } from '#streams/fleetSearch';
import { useConsole, useSnapshot, useStore } from '#ui/kit/hooks/useConsole';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { runInSlices } from '#ui/kit/runInSlices';

/** Enough to fill the screen until the whole fleet is in. */
const SERVER_MATCHES = 100;
/** The live values come first. */
const SETTLE_MS = 500;
const ROWS_AT_ONCE = 200;

export interface FleetView {
  all: readonly FleetRow[];
  found: readonly FleetRow[];
  isComplete: boolean;
  skipped: number;
  failure: Failure | undefined;
  retry: () => void;
}

/** The fleet, searched. The first page shows at once; until the last is in, a search also asks the server. */
export function useFleet(query = '', mode: SearchMode = 'all'): FleetView {
  const { fleet, retry } = useConsole();
  useEffect(() => fleet.ensure(), [fleet]);
  const all = useStore(fleet.rows);
  const snapshot = useSnapshot(fleet.actor);
  const { failure, skipped } = snapshot.context;
  const isComplete = snapshot.hasTag('ready');

  // So that the first search need not.
  useEffect(() => {
    const preparing = new AbortController();
    const timer = setTimeout(
      () =>
        isComplete &&
        void runInSlices(
          inRanges(all.length, (from, to) => all.slice(from, to).forEach(wholeTextOf), ROWS_AT_ONCE),
          preparing.signal,
        ),
      SETTLE_MS,
    );
    return () => {
      clearTimeout(timer);
      preparing.abort();
    };
  }, [all, isComplete]);

  const asksServer = !isComplete && !failure && query.trim() !== '';
  const remote = useQuery(
    listCars,
    asksServer
      ? { [mode === 'all' ? 'search' : mode]: query.trim(), c: { limit: SERVER_MATCHES } }
      : undefined,
  );
  const found = useMemo(() => {
    const local = searchFleet(all, query, mode);
    const notYetLoaded = (remote.data?.array ?? [])
      .filter((car) => !fleet.rows.find(car.uuid))
      .map((car) => toFleetRow(toListedCar(car)));
    return notYetLoaded.length > 0 ? [...local, ...searchFleet(notYetLoaded, query, mode)] : local;
  }, [fleet, all, query, mode, remote.data]);

  return { all, found, isComplete, skipped, failure, retry };
}
