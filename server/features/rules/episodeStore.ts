/** An episode is found many times: as it goes on, after a restart, and again after late points. It is stored, and told, once. */
import { roundDegrees } from '#domain/geo/position';
import { randomUUID } from 'node:crypto';
import type { Selectable } from 'kysely';
import { RULE_EVENT } from '#domain/alerts';
import { HOUR_S, MINUTE_S } from '#domain/constants';
import type { Episode } from '#domain/rules/episodes';
import { principalOf } from '#server/identity/caller';
import type { StoredCar } from '#server/identity/carDirectory';
import { ownerFor } from '#server/places/ownership';
import type { Transaction } from '#server/platform/db/database';
import { listOf } from '#server/platform/db/listOf';
import type { Schema } from '#server/platform/db/schema';
import { nowSeconds } from '#server/platform/time';
import type { NamedCondition } from '#server/telemetry/episodes';
import { addEvent } from '#server/telemetry/eventStore';
import type { Revisit } from '#server/telemetry/findings/fold';
import type { RuleWorld, StoredRule } from './ruleStore';

export type EpisodeRow = Selectable<Schema['episodes']>;

declare module '#server/platform/db/changes' {
  interface Topics {
    messagesQueued: { channels: string[] };
  }
}

const LATE_S = 5 * MINUTE_S;
/** Late points can move an episode by this much, and it is still the same one. */
const REVISED_BY_S = 2 * MINUTE_S;
/** When old points are gone through again, a rule raises nothing from longer than this before it was saved. */
const BEFORE_RULE_S = HOUR_S;

const rounded = (degrees: number | undefined): number | null =>
  degrees === undefined ? null : roundDegrees(degrees);

async function isCoolingDown(
  tx: Transaction,
  { uuid, fields }: StoredRule,
  row: EpisodeRow,
): Promise<boolean> {
  const seconds = fields.cooldownMinutes * MINUTE_S;
  if (seconds === 0) return false;
  const told = await tx.db
    .selectFrom('episodes')
    .select('id')
    .where('rule', '=', uuid)
    .where('car', '=', row.car)
    .where('stop', '>', row.start - seconds)
    .where('start', '>', row.start - seconds)
    .where('start', '<', row.start + seconds)
    .where('event', 'is not', null)
    .where('isMuted', '=', 0)
    .executeTakeFirst();
  return told !== undefined;
}

/** Logs the episode, and puts its messages in the outbox. */
async function raise(
  world: RuleWorld,
  tx: Transaction,
  rule: StoredRule,
  car: StoredCar,
  row: EpisodeRow,
  note = '',
): Promise<void> {
  const owner = principalOf(world, rule.owner);
  if (!owner) return;
  const { latitude, longitude } = row;
  const area = world.areas.get(rule.fields.uuidArea);
  const event = await addEvent(tx, {
    car,
    type: RULE_EVENT,
    date: row.start,
    position: latitude === null || longitude === null ? undefined : { latitude, longitude },
    area: area && { uuid: area.uuid, name: area.fields.name, owner: area.owner },
    owner: ownerFor(owner),
    result: note,
  });
  const created = nowSeconds();
  const isMuted = await isCoolingDown(tx, rule, row);
  const marks = { event, isLate: Number(created - row.dueAt > LATE_S), isMuted: Number(isMuted) };
  await tx.db.updateTable('episodes').set(marks).where('id', '=', row.id).execute();
  if (isMuted || rule.fields.uuidChannelArray.length === 0) return;

  const rows = await tx.db
    .selectFrom('channels')
    .select('uuid')
    .where('uuid', 'in', listOf(rule.fields.uuidChannelArray))
    .execute();
  const channels = rows.map(({ uuid }) => uuid);
  for (const channel of channels)
    await tx.db
      .insertInto('messages')
      .values({ uuid: randomUUID(), channel, event, created, state: 'WAITING', dueAt: created })
      .execute();
  tx.record('messagesQueued', { channels });
}

/** Within one pass over old points: by a row's id, the start of the episode that has taken it. */
const claims = new WeakMap<Transaction, Map<number, number>>();

export const episodeName = (rule: string, start: number): string => `${rule} ${start}`;

async function storedAs(
  tx: Transaction,
  rule: StoredRule,
  car: StoredCar,
  { start, stop, note }: Episode,
  revisit: Revisit | undefined,
): Promise<EpisodeRow | undefined> {
  // An alarm that names its kind has its point's own time, which nothing moves.
  const slack = revisit && note === undefined ? REVISED_BY_S : 0;
  const near = await tx.db
    .selectFrom('episodes')
    .selectAll()
    .where('rule', '=', rule.uuid)
    .where('car', '=', car.id)
    .where('stop', '>=', start - slack)
    .where('start', '<=', stop + slack)
    .execute();
  // One that ended before the late points, or that is found again where it was, is another episode.
  const mayHaveMoved = (row: EpisodeRow): boolean =>
    row.stop >= (revisit?.since ?? 0) && !revisit?.names.has(episodeName(row.rule, row.start));
  return (
    near.find((row) => row.start === start) ??
    // One that begins in the second in which another ended is the next.
    near.find((row) => row.stop > start && row.start <= stop) ??
    near.find((row) => slack > 0 && mayHaveMoved(row) && (claims.get(tx)?.get(row.id) ?? start) === start)
  );
}

export async function keepEpisode(
  world: RuleWorld,
  tx: Transaction,
  { rule, car, revisit }: { rule: StoredRule; car: StoredCar; revisit?: Revisit },
  episode: Episode,
): Promise<void> {
  const { state, start, stop, dueAt, peak, place, note } = episode;
  const known = await storedAs(tx, rule, car, episode, revisit);
  if (state === 'void') {
    if (known?.event === null) await tx.db.deleteFrom('episodes').where('id', '=', known.id).execute();
    else if (known?.state === 'open') await endEpisodes(tx, [known], stop);
    return;
  }
  if (!known && revisit && stop < rule.since - BEFORE_RULE_S) return;

  const { name, kind, threshold, forSeconds, uuidArea, stateKey, comparison } = rule.fields;
  let row = known;
  if (row) {
    const peaks = [row.peak, peak].filter((value) => typeof value === 'number');
    const isBehind =
      stop < row.stop ||
      state === 'waiting' ||
      (row.state === 'ended' && (stop === row.stop || stop === start));
    const changes = {
      state: isBehind ? row.state : state,
      stop: start === stop && row.state === 'ended' ? row.stop : Math.max(row.stop, stop),
      peak: peaks.length === 0 ? null : comparison === 'BELOW' ? Math.min(...peaks) : Math.max(...peaks),
    };
    await tx.db.updateTable('episodes').set(changes).where('id', '=', row.id).execute();
    if (row.event !== null && (changes.state !== row.state || changes.peak !== row.peak))
      await announce(tx, [row]);
  } else {
    const condition: NamedCondition = { name, kind, threshold, forSeconds, uuidArea, stateKey, comparison };
    const where = { latitude: rounded(place?.latitude), longitude: rounded(place?.longitude) };
    const values = {
      rule: rule.uuid,
      car: car.id,
      event: null,
      state,
      start,
      stop,
      dueAt,
      peak: peak ?? null,
      ...where,
      condition: JSON.stringify(condition),
    };
    const { insertId } = await tx.db.insertInto('episodes').values(values).executeTakeFirstOrThrow();
    row = { ...values, id: Number(insertId), isLate: 0, isMuted: 0 };
  }
  if (revisit) claims.set(tx, (claims.get(tx) ?? new Map<number, number>()).set(row.id, start));
  if (row.event === null && state !== 'waiting') await raise(world, tx, rule, car, row, note);
}

async function announce(tx: Transaction, rows: readonly Pick<EpisodeRow, 'event'>[]): Promise<void> {
  const events = listOf(rows.flatMap(({ event }) => event ?? []));
  const changed = await tx.db
    .selectFrom('events')
    .select(['car', 'areaOwner as owner'])
    .where('id', 'in', events)
    .execute();
  if (changed.length > 0) tx.record('logChanged', changed);
}

/** Ends them at the time, or else when they were last heard of. Those that had not lasted long enough are forgotten. */
export async function endEpisodes(
  tx: Transaction,
  rows: readonly Pick<EpisodeRow, 'id' | 'event'>[],
  stop?: number,
): Promise<void> {
  const ids = listOf(rows.map(({ id }) => id));
  await tx.db.deleteFrom('episodes').where('id', 'in', ids).where('event', 'is', null).execute();
  await tx.db.updateTable('episodes').set({ state: 'ended', stop }).where('id', 'in', ids).execute();
  await announce(tx, rows);
}
