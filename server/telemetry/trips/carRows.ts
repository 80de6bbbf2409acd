/** One car's spans or usage of a kind, stored or not. */
import { type RawBuilder, sql } from 'kysely';
import type { Position } from '#domain/geo/position';
import type { SpanKind } from '#domain/motion/spans';
import type { Period } from '#domain/period';
import type { UsageKind } from '#domain/reports/usage';
import type { Database } from '#server/platform/db/database';
import { tableOf, type Unstored } from './fleetReads';
import { lastStartBy } from './readWays';
import { endOf, toSpanRow } from './store';

/** The asked car's rows of the period, and its last one before. */
const isWanted = (
  table: 'spans' | 'usage',
  { start, stop }: Period,
  kind: string,
): RawBuilder<boolean> => sql`
  ${sql.table(table)}.car = asked.car and kind = ${kind}
  and start >= ${lastStartBy(table, start, kind)} and start < ${stop} and +foundAt <= storedUntil`;

/** With the last one before the period, oldest first. */
export async function spansOf(
  database: Database,
  period: Period,
  of: Unstored,
  kind: SpanKind,
): Promise<(Period & { from?: Position; to?: Position })[]> {
  const stored = await database.read
    .selectFrom(tableOf([of]))
    .crossJoin('spans')
    .selectAll('spans')
    .where(isWanted('spans', period, kind))
    .execute();
  return [...stored, ...of.spans.flatMap((span) => (span.kind === kind ? toSpanRow(of.car, span) : []))]
    .map((span) => ({
      start: span.start,
      stop: span.stop,
      from: endOf(span, 'from'),
      to: kind === 'trip' ? endOf(span, 'to') : undefined,
    }))
    .sort((a, b) => a.start - b.start);
}

export async function usageOf(
  database: Database,
  period: Period,
  of: Unstored,
  kind: UsageKind,
): Promise<(Period & { amount?: number; from?: Position })[]> {
  const stored = await database.read
    .selectFrom(tableOf([of]))
    .crossJoin('usage')
    .selectAll('usage')
    .where(isWanted('usage', period, kind))
    .execute();
  return [
    ...stored.map(({ start, stop, amount, latitude, longitude }) => ({
      start,
      stop,
      amount: amount ?? undefined,
      from: latitude === null || longitude === null ? undefined : { latitude, longitude },
    })),
    ...of.usage.flatMap(({ start, stop, amount, place, ...one }) =>
      one.kind === kind ? { start, stop, amount, from: place } : [],
    ),
  ];
}
