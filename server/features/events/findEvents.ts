import { setImmediate as otherWork } from 'node:timers/promises';
import { type Expression, type Selectable, sql } from 'kysely';
import type { Period } from '#domain/period';
import type { Caller } from '#server/identity/caller';
import type { StoredCar } from '#server/identity/carDirectory';
import type { Context } from '#server/identity/handle';
import { listOf } from '#server/platform/db/listOf';
import type { Schema } from '#server/platform/db/schema';
import type { Paging } from '#server/platform/http/paging';
import { ownsArea } from '#server/places/ownership';
import type { TelemetryServices } from '#server/telemetry/services';

type EventRow = Selectable<Schema['events']>;

export interface FoundEvent {
  row: EventRow;
  car: StoredCar;
}

interface EventQuery extends Period {
  /** Undefined means every car that the caller may see. */
  cars: readonly StoredCar[] | undefined;
  /** Empty means every type. */
  types: readonly string[];
  /** Narrows the rows in the database, and then drops those that the caller may not read after all. */
  where?: Expression<boolean>;
  sift?: (found: FoundEvent[]) => Promise<FoundEvent[]>;
}

const ROWS_PER_READ = 1000;
/** For a caller with no more cars than this, asking for each car beats reading the whole fleet's events. */
const FEW_CARS = 2000;
const CARS_BETWEEN_PAUSES = 5000;

function readRows(
  { database }: Context<TelemetryServices>,
  { start, stop, cars, types, where }: EventQuery,
  [afterDate = stop, afterId = Number.MAX_SAFE_INTEGER]: readonly number[],
  limit: number,
): Promise<EventRow[]> {
  let rows = database.read
    .selectFrom('events')
    .selectAll()
    .where('date', '>=', start)
    .where('date', '<=', Math.min(stop, afterDate))
    .where(sql<boolean>`(date < ${afterDate} or id < ${afterId})`);
  if (cars) rows = rows.where(sql<boolean>`car in ${listOf(cars.map((car) => car.id))}`);
  // The empty text keeps SQLite from choosing the index by type over the one by car.
  if (types.length > 0)
    rows = rows.where(sql<boolean>`${sql.raw(cars ? "type || ''" : 'type')} in ${listOf(types)}`);
  if (where) rows = rows.where(where);
  return rows.orderBy('date', 'desc').orderBy('id', 'desc').limit(limit).execute();
}

async function fewVisibleCars({
  cars,
  caller,
}: Context<TelemetryServices>): Promise<StoredCar[] | undefined> {
  const visible: StoredCar[] = [];
  let scanned = 0;
  for (const car of cars.all()) {
    if (caller.may('seeCar', car) && visible.push(car) > FEW_CARS) return undefined;
    if (++scanned % CARS_BETWEEN_PAUSES === 0) await otherWork();
  }
  return visible;
}

/** On a car that groups share, what it does in one group's areas is no business of the others. */
export function maySee(caller: Caller, car: StoredCar, { areaOwner }: EventRow): boolean {
  return caller.may('seeCar', car) && (areaOwner === null || ownsArea(caller, areaOwner));
}

/** Up to `limit + 1` events of cars that the caller may see, newest first. */
export async function findEvents(
  context: Context<TelemetryServices>,
  query: EventQuery,
  paging: Paging,
): Promise<FoundEvent[]> {
  const found: FoundEvent[] = [];
  let { cars } = query;
  let { after } = paging;
  for (let reads = 0; ; reads++) {
    const limit = reads === 0 || cars ? paging.limit + 1 : ROWS_PER_READ;
    const rows = await readRows(context, { ...query, cars }, after, limit);
    const seen = rows.flatMap((row) => {
      const car = context.cars.withId(row.car);
      after = [row.date, row.id];
      return car && maySee(context.caller, car, row) ? { row, car } : [];
    });
    found.push(...((await query.sift?.(seen)) ?? seen));
    if (rows.length < limit || found.length > paging.limit) return found.slice(0, paging.limit + 1);
    // A poll for the last minutes ends before this, and so never goes through the fleet.
    if (reads === 2) cars ??= await fewVisibleCars(context);
    await otherWork();
  }
}
