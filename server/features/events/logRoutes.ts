import { type Selectable, sql } from 'kysely';
import { acknowledgeEvents, listEventLog, type LoggedEvent } from '#api/endpoints/rules';
import { COMMENT_MAX_LENGTH } from '#domain/accessLimits';
import { LOGGED_TYPES, RULE_EVENT } from '#domain/alerts';
import { carName } from '#domain/carName';
import { oneLine } from '#domain/oneLine';
import { fullName } from '#domain/personName';
import { needsOf } from '#domain/rules/rule';
import { logAction } from '#server/identity/actionLog';
import type { StoredCar } from '#server/identity/carDirectory';
import { type Context, handle, type Route } from '#server/identity/handle';
import { visibleCarGroup } from '#server/identity/visible';
import { ownerFor } from '#server/places/ownership';
import { listOf } from '#server/platform/db/listOf';
import type { Schema } from '#server/platform/db/schema';
import { invalid, notFound } from '#server/platform/errors';
import { readPaging, toPage } from '#server/platform/http/paging';
import { readPeriod } from '#server/platform/http/period';
import { nowSeconds } from '#server/platform/time';
import { driverNamer } from '#server/telemetry/assignments';
import { conditionOf } from '#server/telemetry/episodes';
import type { TelemetryServices } from '#server/telemetry/services';
import { findEvents, type FoundEvent, maySee } from './findEvents';
import { toWireEvent } from './routes';

declare module '#server/platform/db/schema' {
  interface Schema {
    /** `owner` is the user group that shares it, or a user who is in none. */
    acknowledgements: { event: number; owner: string; userName: string; date: number; comment: string };
  }
}

type EpisodeRow = Selectable<Schema['episodes']>;

const MOST_ACKNOWLEDGED = 500;

const idsOf = (found: readonly FoundEvent[]) => listOf(found.map(({ row }) => row.id));

/** Keeps the events that the caller may read, and notes their episodes. */
async function readable(
  { database, caller }: Context<TelemetryServices>,
  found: readonly FoundEvent[],
  episodes = new Map<number | null, EpisodeRow>(),
): Promise<FoundEvent[]> {
  for (const row of await database.read
    .selectFrom('episodes')
    .selectAll()
    .where('event', 'in', idsOf(found))
    .execute())
    episodes.set(row.event, row);
  return found.filter(({ row, car }) => {
    const episode = episodes.get(row.id);
    return episode
      ? needsOf(conditionOf(episode)).every((action) => caller.may(action, car))
      : row.type !== RULE_EVENT;
  });
}

function toWireRule(episode: EpisodeRow): LoggedEvent['rule'] {
  const { uuidArea: _, ...condition } = conditionOf(episode);
  const { rule: uuid, stop, state, peak, isLate, isMuted } = episode;
  return {
    ...condition,
    uuid,
    stop,
    isOpen: state === 'open',
    peak: peak ?? undefined,
    isLate: isLate === 1,
    isMuted: isMuted === 1,
  };
}

function chosenCars(
  context: Context<TelemetryServices>,
  uuids: string[],
  group: string,
): StoredCar[] | undefined {
  const { caller, cars, links } = context;
  if (uuids.length > 0) return uuids.map((uuid) => caller.car(uuid, 'seeCar'));
  if (!group) return undefined;
  return [...links.targetsOf('carGroupCars', visibleCarGroup(group, context).uuid).keys()].flatMap(
    (uuid) => cars.get(uuid) ?? [],
  );
}

export const eventLogRoutes: Route<TelemetryServices>[] = [
  handle(listEventLog, async (args, context) => {
    const { uuidCarArray = [], uuidCgroup = '', typeArray = [], uuidRule, isUnacknowledged } = args;
    const { database, caller } = context;
    const [paging, owner] = [readPaging(args.c), ownerFor(caller)];
    const asked = typeArray.map((type) => type.toLowerCase());
    const types = LOGGED_TYPES.filter((type) => asked.length === 0 || asked.includes(type));
    const conditions = [
      sql`${types.length} > 0`,
      ...(uuidRule
        ? [sql`exists (select 1 from episodes where event = events.id and rule = ${uuidRule})`]
        : []),
      ...(isUnacknowledged
        ? [sql`not exists (select 1 from acknowledgements where event = events.id and owner = ${owner})`]
        : []),
    ];
    const episodes = new Map<number | null, EpisodeRow>();
    const found = await findEvents(
      context,
      {
        ...readPeriod(args),
        cars: chosenCars(context, uuidCarArray, uuidCgroup),
        types,
        where: sql<boolean>`${sql.join(conditions, sql` and `)}`,
        sift: (some) => readable(context, some, episodes),
      },
      paging,
    );
    const rows = await database.read
      .selectFrom('acknowledgements')
      .selectAll()
      .where('owner', '=', owner)
      .where('event', 'in', idsOf(found))
      .execute();
    const driverAt = await driverNamer(
      database,
      caller,
      found.map(({ row }) => row),
    );
    const acknowledged = new Map(
      rows.map(({ event, userName, date, comment }) => [event, { userName, date, comment }]),
    );
    return toPage(
      found,
      paging,
      ({ row }) => [row.date, row.id],
      (event) => {
        const episode = episodes.get(event.row.id);
        return {
          ...toWireEvent(event, caller),
          carName: carName({ ...event.car.fields, uuid: event.car.uuid }),
          driverName: driverAt(event.car.id, event.row.date),
          rule: episode && toWireRule(episode),
          acknowledged: acknowledged.get(event.row.id),
        };
      },
    );
  }),

  handle(acknowledgeEvents, async ({ uuidArray, comment: typed }, context) => {
    const { database, cars, caller } = context;
    const [ids, comment] = [[...new Set(uuidArray.map(Number))], oneLine(typed)];
    if (ids.length === 0 || ids.length > MOST_ACKNOWLEDGED || comment.length > COMMENT_MAX_LENGTH)
      throw invalid(
        'EInvalidArgument',
        `Name from 1 to ${MOST_ACKNOWLEDGED} events, with a comment of up to ${COMMENT_MAX_LENGTH} characters`,
      );
    return database.write(async (tx) => {
      const rows = await tx.db
        .selectFrom('events')
        .selectAll()
        .where('id', 'in', listOf(ids.filter(Number.isSafeInteger)))
        .execute();
      const seen = rows.flatMap((row) => {
        const car = cars.withId(row.car);
        return car && LOGGED_TYPES.includes(row.type) && maySee(caller, car, row) ? { row, car } : [];
      });
      if ((await readable(context, seen)).length < ids.length)
        throw notFound('EEventNotFound', 'There is no such event');
      const mark = { owner: ownerFor(caller), userName: fullName(caller.user), date: nowSeconds(), comment };
      await tx.db
        .insertInto('acknowledgements')
        .orIgnore()
        .values(ids.map((event) => ({ event, ...mark })))
        .execute();
      tx.record(
        'logChanged',
        seen.map(({ car }) => ({ car: car.id, owner: mark.owner })),
      );
      await logAction(tx, {
        action: 'UPDATE',
        user: caller.user.uuid,
        details: { object: 'acknowledgement', events: ids.length, description: comment },
      });
      return {};
    });
  }),
];
