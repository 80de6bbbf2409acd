import { RULE_EVENT } from '#domain/alerts';
import { LOGGED_TYPES } from '#domain/alerts';
import type { EventType } from '#domain/events';
import type { Insertable } from 'kysely';
import type { StoredCar } from '#server/identity/carDirectory';
import { chunksOf } from '#server/platform/db/chunks';
import type { Transaction } from '#server/platform/db/database';
import type { Schema } from '#server/platform/db/schema';
import type { Sighting } from './findings/fold';

declare module '#server/platform/db/changes' {
  interface Topics {
    /** Something was added to the event log or changed in it. `owner` is set where it is for one group alone. */
    logChanged: { car: number; owner: string | null }[];
  }
}

export interface NewEvent extends Omit<Sighting, 'type'> {
  type: EventType | typeof RULE_EVENT;
  /** Whose it is, if it is not for all who have the car. By default, its area's. */
  owner?: string;
  car: StoredCar;
  userName?: string;
  foundAt?: number;
}

export function toEventRow(event: NewEvent): Insertable<Schema['events']> {
  const { car, type, date, position, area, userName = '', result = '', foundAt = null } = event;
  return {
    car: car.id,
    type,
    date,
    latitude: position?.latitude ?? null,
    longitude: position?.longitude ?? null,
    area: area?.uuid ?? null,
    areaName: area?.name ?? '',
    areaOwner: event.owner ?? area?.owner ?? null,
    userName,
    result,
    foundAt,
  };
}

function tellOfLog(tx: Transaction, events: readonly NewEvent[]): void {
  const logged = events.filter(({ type }) => LOGGED_TYPES.includes(type));
  if (logged.length > 0)
    tx.record(
      'logChanged',
      logged.map(({ car, area, owner = area?.owner }) => ({ car: car.id, owner: owner ?? null })),
    );
}

export async function addEvents(tx: Transaction, events: readonly NewEvent[]): Promise<void> {
  for (const chunk of chunksOf(events))
    await tx.send(tx.db.insertInto('events').values(chunk.map(toEventRow)).compile());
  tellOfLog(tx, events);
}

/** Returns its id. */
export async function addEvent(tx: Transaction, event: NewEvent): Promise<number> {
  const { insertId } = await tx.db.insertInto('events').values(toEventRow(event)).executeTakeFirstOrThrow();
  tellOfLog(tx, [event]);
  return Number(insertId);
}

export async function setEventResult(tx: Transaction, id: number, result: string): Promise<void> {
  await tx.db.updateTable('events').set({ result }).where('id', '=', id).execute();
}
