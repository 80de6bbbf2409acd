import { useEffect, useMemo, useSyncExternalStore } from 'react';
import { getArea, listAreas } from '#api/endpoints/areas';
import { listCarGroupCarLinks } from '#api/endpoints/links';
import type { Failure } from '#api/failure';
import { HOUR_S } from '#domain/constants';
import { MARKS, STATUS_MASKS } from '#domain/fleet/marks';
import { NONE, rangeTest } from '#domain/fleet/ranges';
import { denialOf } from '#domain/rights';
import type { FleetRow } from '#streams/fleet';
import { useFavorites } from '#ui/entities/car/FavoriteButton';
import type { FleetView } from '#ui/entities/car/useFleet';
import { type FindArea, finderOf } from '#ui/entities/place/usePlaceNames';
import { useProfile } from '#ui/kit/hooks/useAccess';
import { useConsole } from '#ui/kit/hooks/useConsole';
import { type QueryResult, useQuery, useRetry } from '#ui/kit/hooks/useQuery';
import { AWAY, DAY_COLUMNS, type FleetParams } from './fleetParams';
import { useFleetWatch } from './useFleetWatch';
import { useReportedMarks } from './useReportedMarks';
import { useDayWatch, useToday } from './useToday';

/** These read values that change in place, so each call tells how things are now. */
export interface LiveTests {
  marksOf: (slot: number) => number;
  /** It passes the filters by area and by range. */
  isCounted: (car: FleetRow) => boolean;
  /** That, and it has the chosen status. */
  matches: (car: FleetRow) => boolean;
}

export interface FleetScope {
  /** The cars that pass the filters which do not depend on live values. */
  rows: readonly FleetRow[];
  live: LiveTests;
  /** A filter still waits for its group, its area or the favourites, or could not get them. */
  isWaiting: boolean;
  filterFailure: { failure: Failure; retry: () => void } | undefined;
  /** Every car is listed, and everything that the filters need is read. */
  isCounted: boolean;
  /** The reasons for attention include the service that is due. */
  isDueRead: boolean;
  /** Something is still being read, and nothing has failed. */
  isCounting: boolean;
  countFailure: Failure | undefined;
  recount: () => void;
}

/** Hours by the local clock, to the minute. */
function clockHours(time: number | undefined): number | undefined {
  const date = time === undefined ? undefined : new Date(time * 1000);
  return date && date.getHours() + date.getMinutes() / 60;
}

/** The areas that the filter is about. With no base marked, every area counts as one. */
function useFilterAreas(area: string): { query: QueryResult<unknown>; find: FindArea | undefined } {
  const one = useQuery(getArea, area && area !== AWAY ? { uuid: area } : undefined);
  const all = useQuery(listAreas, area === AWAY ? {} : undefined);
  const areas = useMemo(() => {
    const bases = all.data?.array.filter(({ isBase }) => isBase);
    return one.data ? [one.data] : bases?.length ? bases : all.data?.array;
  }, [one.data, all.data]);
  return { query: area === AWAY ? all : one, find: areas && finderOf(areas) };
}

/** Follows the whole fleet, and applies the screen's filters to it. */
export function useFleetScope(
  fleet: FleetView,
  { onlyFavorites, group, area, status, ranges, columns, sort }: FleetParams,
): FleetScope {
  const fleetWatch = useFleetWatch();
  const profile = useProfile();
  useEffect(
    () => fleetWatch.watch((rights) => !denialOf(profile, 'seeState', rights)),
    [fleetWatch, profile],
  );
  const isRead = useSyncExternalStore(fleetWatch.subscribe, () => fleetWatch.get().isRead);
  const readFailure = useSyncExternalStore(fleetWatch.subscribe, () => fleetWatch.get().failure);
  const reported = useReportedMarks(fleet.all);

  const favorites = useFavorites();
  const links = useQuery(listCarGroupCarLinks, group ? { uuidHolder: group } : undefined);
  const { query: figure, find } = useFilterAreas(area);
  const { serverTime } = useConsole().core;
  const dayWatch = useDayWatch();
  const needsDay = DAY_COLUMNS.some((id) => ranges[id] || `${columns} ${sort}`.includes(id));
  const isDayRead = useToday((today) => today.isRead, needsDay) || !needsDay;
  const dayFailure = useToday((today) => (needsDay ? today.failure : undefined), needsDay);
  useRetry(dayFailure !== undefined, dayWatch.refetch);
  const needed = [onlyFavorites && favorites, group && links, area && figure].filter(
    (query) => typeof query === 'object',
  );
  const isWaiting =
    needed.some((query) => !query.data) ||
    Boolean(area && !find) ||
    (!isDayRead && DAY_COLUMNS.some((id) => ranges[id] || sort.includes(id)));
  const failed = needed.find((query) => query.failure);

  const members = useMemo(
    () => links.data && new Set(links.data.array.map(({ target }) => target.uuid)),
    [links.data],
  );
  const starred = onlyFavorites ? favorites.data : undefined;
  const rows = useMemo(() => {
    if (isWaiting) return [];
    if (!members && !starred) return fleet.found;
    return fleet.found.filter(({ uuid }) => (members?.has(uuid) ?? true) && (starred?.has(uuid) ?? true));
  }, [fleet.found, members, starred, isWaiting]);

  const { since, departure, today, fuel_percent: fuel } = ranges;
  const live = useMemo((): LiveTests => {
    const { states } = fleetWatch;
    const mask = status && STATUS_MASKS[status];
    const marksOf = (slot: number): number => (states.marks[slot] ?? 0) | (reported.marks[slot] ?? 0);
    const { totals } = dayWatch.get();
    const tests: ((car: FleetRow) => boolean)[] = [];
    function addRange(range: string, valueOf: (car: FleetRow) => number | undefined): void {
      const isWithin = rangeTest(range);
      if (range) tests.push((car) => isWithin(valueOf(car)));
    }
    addRange(fuel, ({ slot }) => states.valueOf(slot, 'fuel_percent'));
    addRange(today, ({ uuid }) => totals.get(uuid)?.km);
    addRange(departure, ({ uuid }) => clockHours(totals.get(uuid)?.departure));
    addRange(since, ({ slot }) => {
      const time = states.sinceOf(slot);
      return time && (serverTime.now() - time) / HOUR_S;
    });
    // A car that is driving has gone out, and of one whose trips are closed to the user nothing is known.
    if (departure === NONE)
      tests.push(
        ({ slot, rights }) => !(marksOf(slot) & MARKS.driving) && !denialOf(profile, 'seeHistory', rights),
      );
    if (find)
      tests.push(({ slot }) => {
        const position = states.positionOf(slot);
        return position !== undefined && (area === AWAY) === !find(position);
      });
    const isCounted = tests.reduce(
      (passed, test) => (car) => passed(car) && test(car),
      () => true,
    );
    return {
      marksOf,
      isCounted,
      matches: (car) => (!mask || (marksOf(car.slot) & mask) !== 0) && isCounted(car),
    };
  }, [
    fleetWatch,
    dayWatch,
    serverTime,
    profile,
    find,
    area,
    status,
    reported.marks,
    since,
    departure,
    today,
    fuel,
  ]);

  const countFailure = readFailure ?? reported.failure ?? dayFailure;
  const { isDueRead } = reported;
  const needsDue = Boolean(status && STATUS_MASKS[status] & MARKS.service);
  const isLoaded = fleet.isComplete && isRead && reported.isRead && isDayRead && (isDueRead || !needsDue);
  const isCounted = isLoaded && !isWaiting && !countFailure;
  return {
    rows,
    live,
    isWaiting,
    filterFailure:
      (failed?.failure && { failure: failed.failure, retry: failed.refetch }) ??
      (isWaiting && dayFailure ? { failure: dayFailure, retry: dayWatch.refetch } : undefined),
    isCounted,
    isDueRead,
    isCounting: !(isCounted && isDueRead) && !countFailure && !fleet.failure && !failed,
    countFailure,
    recount() {
      if (readFailure) fleet.retry();
      if (dayFailure) dayWatch.refetch();
      reported.retry();
    },
  };
}
