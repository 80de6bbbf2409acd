/** The parts of each car's trips, summed for each day of UTC, so that a long period is a few rows. */
import { sql } from 'kysely';
import { DAY_S } from '#domain/constants';
import { floorTo, PART_S } from '#domain/motion/spans';
import type { Period } from '#domain/period';
import { newTally, type OffHours, type Tally } from '#domain/reports/tally';
import type { Database, Transaction } from '#server/platform/db/database';
import { wholePart, wholeRowsOf } from '#server/platform/db/dialects';

const QUARTERS = DAY_S / PART_S;

/** Sums these parts' days anew, once the parts are stored or deleted. */
export async function resumDays(
  { db, send }: Transaction,
  parts: readonly { car: number; start: number }[],
): Promise<void> {
  if (parts.length === 0) return;
  const days = new Map(
    parts.map(({ car, start }) => [`${car} ${floorTo(DAY_S, start)}`, [car, floorTo(DAY_S, start)]]),
  );
  const touched = wholeRowsOf(['id', 'since'], [...days.values()]);
  await send(sql`delete from tripDays where (car, day) in ${touched}`.compile(db));
  await send(
    sql`
    insert into tripDays
    select car, since, max(foundAt), max(topSpeed), min(start), max(stop), sum(meters), sum(stop - start), sum(isFirst),
      coalesce(sum(${wholePart(sql`litres * 1000`)}), 0), coalesce(sum(meters) filter (where litres is not null), 0),
      sum(meters * hasSpeeds),
      sum(accelerations), sum(brakings), string_agg(cast(meters * ${sql.lit(QUARTERS)} + (start - since) / ${sql.lit(PART_S)} as text), ',')
    from ${touched} as touched cross join tripParts
    where car = id and start >= since and start < since + ${sql.lit(DAY_S)}
    group by car, since`.compile(db),
  );
}

/** A day, and then each of its parts as one number: its metres times `QUARTERS`, plus its quarter of the day. */
type Quarters = [day: number, ...parts: number[]];

function metersOff(days: readonly Quarters[], off: OffHours): number {
  let meters = 0;
  for (const day of days) {
    const first = (day[0] - off.start) / PART_S;
    for (let at = 1; at < day.length; at++) {
      const part = day[at] ?? 0;
      if (off.quarters[first + (part % QUARTERS)] === 1) meters += Math.floor(part / QUARTERS);
    }
  }
  return meters;
}

/**
 * For each period, the whole days of it that are summed, which may be none, and what they hold. They end before a day with
 * a part that was found after `storedUntil`.
 */
export async function sumDays(
  { read }: Database,
  periods: readonly (Period & { car: number; storedUntil: number })[],
  off: OffHours,
): Promise<(Period & { tally: Tally })[]> {
  const found = periods.map(({ start }) => ({ start, stop: start, tally: newTally() }));
  const asked = periods.flatMap(({ car, storedUntil, start, stop }, place) => {
    const [since, until] = [Math.ceil(start / DAY_S) * DAY_S, floorTo(DAY_S, stop)];
    return since < until ? [[place, car, storedUntil, since, until]] : [];
  });
  if (asked.length === 0) return found;
  const { rows } = await sql<{ list: string | null }>`
    with given as materialized ${wholeRowsOf(['place', 'id', 'storedUntil', 'since', 'last'], asked)},
    asked as materialized (
      select place, id, since, coalesce(
        (select min(day) from tripDays where car = id and day >= since and day < given.last and foundAt > storedUntil),
        last) as until
      from given)
    select string_agg((
      select '[' || json_object(
        'topSpeed', max(topSpeed), 'first', min(first), 'last', max(last), 'meters', sum(meters), 'seconds', sum(seconds),
        'trips', sum(trips), 'millilitres', sum(millilitres), 'meteredMeters', sum(meteredMeters),
        'ratedMeters', sum(ratedMeters), 'accelerations', sum(accelerations), 'brakings', sum(brakings), 'offMeters', 0
      ) || ',' || place || ',' || since || ',' || until || ',[' || string_agg('[' || day || ',' || quarters || ']', ',') || ']]'
      from tripDays where car = id and day >= since and day < until
    ), ',') as list from asked`.execute(read);
  const sums: [Tally, place: number, start: number, stop: number, Quarters[]][] = JSON.parse(
    `[${rows[0]?.list ?? ''}]`,
  );
  for (const [tally, place, start, stop, days] of sums) {
    tally.offMeters = metersOff(days, off);
    found[place] = { start, stop, tally };
  }
  return found;
}
