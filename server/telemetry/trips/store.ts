import type { Insertable, Selectable } from 'kysely';
import { type Position, roundDegrees } from '#domain/geo/position';
import { metersOf, type Span, type TripPart } from '#domain/motion/spans';
import type { Usage } from '#domain/reports/usage';
import { chunksOf } from '#server/platform/db/chunks';
import type { Transaction } from '#server/platform/db/database';
import type { Schema } from '#server/platform/db/schema';
import type { Findings, Found } from '../findings/fold';
import { resumDays } from './tripDays';
import { toWayRow } from './wayRows';

export type SpanRow = Selectable<Schema['spans']>;

const rounded = (degrees: number | undefined): number | null =>
  degrees === undefined ? null : roundDegrees(degrees);

const ends = (place: Position | undefined): (number | null)[] => [
  rounded(place?.latitude),
  rounded(place?.longitude),
];

export function toSpanRow(car: number, { from, to, box, ...span }: Found<Span>): SpanRow {
  const [[fromLatitude = null, fromLongitude = null], [toLatitude = null, toLongitude = null]] = [
    ends(from),
    ends(to),
  ];
  const [south = null, west = null, north = null, east = null] = box?.map(rounded) ?? [];
  return {
    ...span,
    car,
    meters: Math.round(span.meters),
    roughMeters: Math.round(span.roughMeters),
    litres: span.litres ?? null,
    hasSpeeds: Number(span.hasSpeeds),
    fromLatitude,
    fromLongitude,
    toLatitude,
    toLongitude,
    south,
    west,
    north,
    east,
  };
}

export function endOf(span: SpanRow, end: 'from' | 'to'): Position | undefined {
  const [latitude, longitude] = [span[`${end}Latitude`], span[`${end}Longitude`]];
  return latitude === null || longitude === null ? undefined : { latitude, longitude };
}

type OfCars = readonly (readonly [car: number, findings: Findings])[];

function toPartRow(
  car: number,
  { minutes, litres, isFirst, hasSpeeds, ...part }: Found<TripPart>,
): Insertable<Schema['tripParts']> {
  return {
    ...part,
    car,
    litres: litres ?? null,
    isFirst: Number(isFirst),
    hasSpeeds: Number(hasSpeeds),
    meters: metersOf({ minutes }),
    minutes: JSON.stringify(minutes),
  };
}

export function partOf(row: Selectable<Schema['tripParts']>): TripPart {
  const { litres, minutes, isFirst, hasSpeeds } = row;
  return {
    ...row,
    litres: litres ?? undefined,
    minutes: JSON.parse(minutes),
    isFirst: isFirst === 1,
    hasSpeeds: hasSpeeds === 1,
  };
}

function toUsageRow(car: number, { place, amount, ...usage }: Found<Usage>): Insertable<Schema['usage']> {
  return {
    ...usage,
    car,
    amount: amount ?? null,
    latitude: rounded(place?.latitude),
    longitude: rounded(place?.longitude),
  };
}

async function insert(
  tx: Transaction,
  found: OfCars,
  inTheWay: 'orIgnore' | 'orReplace',
  goneParts: readonly { car: number; start: number }[] = [],
): Promise<void> {
  const spans = found.flatMap(([car, findings]) => findings.spans.map((span) => toSpanRow(car, span)));
  const parts = found.flatMap(([car, findings]) => findings.parts.map((part) => toPartRow(car, part)));
  const ways = found.flatMap(([car, findings]) => findings.ways.map((way) => toWayRow(car, way)));
  const usage = found.flatMap(([car, findings]) => findings.usage.map((one) => toUsageRow(car, one)));
  const { db, send } = tx;
  for (const chunk of chunksOf(usage)) await send(db.insertInto('usage')[inTheWay]().values(chunk).compile());
  for (const chunk of chunksOf(spans)) await send(db.insertInto('spans')[inTheWay]().values(chunk).compile());
  for (const chunk of chunksOf(parts))
    await send(db.insertInto('tripParts')[inTheWay]().values(chunk).compile());
  await resumDays(tx, [...goneParts, ...parts]);
  for (const chunk of chunksOf(ways)) await send(db.insertInto('ways')[inTheWay]().values(chunk).compile());
}

/** For what was found in tails. A row that is in the way has taken late points into account, and so is the right one. */
export function addTrips(tx: Transaction, found: OfCars): Promise<void> {
  return insert(tx, found, 'orIgnore');
}

/** Replaces what was found in a car's points from one time to another. */
export async function replaceTrips(
  tx: Transaction,
  car: number,
  since: number,
  until: number,
  findings: Findings,
): Promise<void> {
  const goneParts = await tx.db
    .selectFrom('tripParts')
    .select(['car', 'start'])
    .where('car', '=', car)
    .where('foundAt', '>=', since)
    .where('foundAt', '<=', until)
    .execute();
  for (const table of ['spans', 'tripParts', 'ways', 'usage'] as const)
    await tx.db
      .deleteFrom(table)
      .where('car', '=', car)
      .where('foundAt', '>=', since)
      .where('foundAt', '<=', until)
      .execute();
  // A row that is in the way is from a later stretch, which is yet to be gone through again.
  await insert(tx, [[car, findings]], 'orReplace', goneParts);
}
