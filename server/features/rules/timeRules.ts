/** What no point can tell: that a car has not arrived, and that a report has a code which the one before had not. */
import type { Ecu } from '#api/entities/report';
import { troublesIn } from '#domain/ecu/troubleCodes';
import type { Period } from '#domain/period';
import { regionOf, visitsOf } from '#domain/places/visits';
import type { RuleData } from '#domain/rules/rule';
import type { PlaceServices } from '#server/places/services';
import type { Database } from '#server/platform/db/database';
import type { TelemetryServices } from '#server/telemetry/services';
import { readUnstored } from '#server/telemetry/trips/fleetReads';
import { readWays } from '#server/telemetry/trips/readWays';
import { whereAt } from '#domain/places/ways';

/** The cars that were not in the rule's area at any time of these hours. One that fell silent inside it still is. */
export async function absentCars(
  { areas, telemetry }: Pick<PlaceServices & TelemetryServices, 'areas' | 'telemetry'>,
  { uuidArea }: RuleData,
  cars: readonly number[],
  hours: Period,
): Promise<{ car: number; place: ReturnType<typeof whereAt> }[]> {
  const area = areas.get(uuidArea);
  if (!area) return [];
  const region = regionOf(area.fields);
  const absent = [];
  for await (const some of readUnstored(telemetry, cars))
    for (const [car, ways] of await readWays(telemetry, some, hours)) {
      const ends = [whereAt(ways, hours.start), whereAt(ways, hours.stop)];
      const wasThere =
        ends.some((place) => place && region.contains(place)) || visitsOf(ways, region, hours).length > 0;
      if (!wasThere) absent.push({ car, place: ends[1] });
    }
  return absent;
}

/** A report of some units alone says nothing of the others, so their last word is looked for among so many. */
const REPORTS_LOOKED_BACK = 50;

const activeCodes = (ecus: readonly Ecu[]): string[] =>
  ecus.flatMap(({ name, errors }) => troublesIn(errors, 'active').map(({ code }) => `${name} ${code}`));

/** With commas between them. Empty if each unit had them all when it was last reported. */
export async function newCodesOf(
  { read }: Database,
  { id, car, date }: Record<'id' | 'car' | 'date', number>,
): Promise<string> {
  const reports = read.selectFrom('reports').select('ecus');
  const own = await reports.where('id', '=', id).executeTakeFirst();
  const earlier = await reports
    .where('car', '=', car)
    .where('date', '<', date)
    .orderBy('date', 'desc')
    .limit(REPORTS_LOOKED_BACK)
    .execute();
  const ecus: Ecu[] = JSON.parse(own?.ecus ?? '[]');
  const lasts = new Map<string, Ecu>();
  for (const report of earlier) {
    if (ecus.every(({ name }) => lasts.has(name))) break;
    const units: Ecu[] = JSON.parse(report.ecus);
    for (const ecu of units) if (!lasts.has(ecu.name)) lasts.set(ecu.name, ecu);
  }
  const known = new Set(activeCodes([...lasts.values()]));
  return activeCodes(ecus)
    .filter((code) => !known.has(code))
    .join(', ');
}
