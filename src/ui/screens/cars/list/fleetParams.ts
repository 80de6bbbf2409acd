import { SEARCH_MODES, type SearchMode } from '#domain/carSearch';
import { type FleetStatus, STATUSES } from '#domain/fleet/marks';
import type { RangeColumn } from '#domain/fleet/ranges';
import { isOneOf } from '#domain/oneOf';
import { isMoment } from '#domain/period';
import type { Sort } from '#ui/kit/tables/tableColumns';

export const LIVE_COLUMNS = ['speed', 'fuel_percent', 'battery_voltage', 'mileage'] as const;
export const TEXT_COLUMNS = ['model', 'garageNumber', 'vin', 'imei', 'tid', 'namiCode', 'phone'] as const;
/** Only the built-in server knows them. */
export const DAY_COLUMNS = ['departure', 'today'] as const;
export const OPTIONAL_COLUMNS = [
  'number',
  'activity',
  'since',
  'where',
  'attention',
  ...DAY_COLUMNS,
  ...LIVE_COLUMNS,
  ...TEXT_COLUMNS,
] as const;
export type ColumnId = (typeof OPTIONAL_COLUMNS)[number];

/** The list is then under the map. */
export const IS_PHONE = innerWidth < 760;

/** In place of an area: outside every base. */
export const AWAY = 'away';

export const NO_LIVE_FILTERS = {
  area: '',
  status: '',
  since: '',
  departure: '',
  today: '',
  fuel_percent: '',
};
export const NO_FILTERS = { q: '', by: '', favorites: '', group: '', ...NO_LIVE_FILTERS };

/** What the cars screen keeps in its address. */
export interface FleetParams {
  isMap: boolean;
  query: string;
  mode: SearchMode;
  onlyFavorites: boolean;
  group: string;
  area: string;
  status: FleetStatus | undefined;
  /** By column, as `ranges.ts` writes them. Empty for no filter. */
  ranges: Record<RangeColumn, string>;
  /** Some filter depends on values that change. */
  filtersLive: boolean;
  /** The moment in the past that the map shows. */
  at: number | undefined;
  /** Changes whenever a filter does, and is empty with none. */
  filterKey: string;
  /** A column's id, after a minus for the descending order. */
  sort: string;
  /** Ids with commas between them; empty for the usual columns. */
  columns: string;
}

/** A link from another server may name columns that this platform does not have. */
export function readFleetParams(params: URLSearchParams, hasPlaces: boolean): FleetParams {
  const isMap = params.get('view') === 'map';
  const moment = Number(params.get('at'));
  const at = hasPlaces && isMap && moment > 0 && isMoment(moment) ? moment : undefined;
  // What a car does now says nothing of the past.
  const isOff = (name: string): boolean =>
    at ? name in NO_LIVE_FILTERS : !hasPlaces && isOneOf(DAY_COLUMNS, name);
  const text = (name: string): string => (isOff(name) ? '' : (params.get(name) ?? ''));
  const ranges = {
    since: text('since'),
    departure: text('departure'),
    today: text('today'),
    fuel_percent: text('fuel_percent'),
  };
  const [by, named] = [text('by'), text('status')];
  const mode = isOneOf(SEARCH_MODES, by) ? by : 'all';
  const filters = {
    query: text('q'),
    onlyFavorites: params.has('favorites'),
    group: text('group'),
    area: text('area'),
    status: isOneOf(STATUSES, named) ? named : undefined,
  };
  const isFiltered = Object.values({ ...filters, ...ranges, query: filters.query.trim() }).some(Boolean);
  return {
    ...filters,
    mode,
    isMap,
    at,
    ranges,
    filtersLive: [filters.area, filters.status, ...Object.values(ranges)].some(Boolean),
    filterKey: isFiltered ? JSON.stringify([filters, ranges, mode]) : '',
    sort: isOff(text('sort').replace(/^-/, '')) && !at ? '' : text('sort'),
    columns: text('columns')
      .split(',')
      .filter((id) => at ?? !isOff(id))
      .join(),
  };
}

export function readSort(text: string): Sort | undefined {
  const columnId = text.replace(/^-/, '');
  if (columnId !== 'name' && !isOneOf(OPTIONAL_COLUMNS, columnId)) return undefined;
  return { columnId, direction: text.startsWith('-') ? 'descending' : 'ascending' };
}

export function writeSort({ columnId, direction }: Sort): string {
  return direction === 'descending' ? `-${columnId}` : columnId;
}

export function readColumns(text: string, mode: SearchMode): ColumnId[] {
  if (text) return OPTIONAL_COLUMNS.filter((id) => text.split(',').includes(id));
  // The identifier that is being searched is the one worth seeing.
  const identifier = mode === 'all' || mode === 'number' ? 'vin' : mode;
  return ['number', 'activity', 'where', 'attention', 'speed', 'fuel_percent', identifier];
}
