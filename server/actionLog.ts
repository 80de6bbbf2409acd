import type { Transaction } from './db/database';
import type { StoredCar } from './fleet/carStore';
import type { CarState } from './devices/carState';
import { nowSeconds } from './support/time';

type Details = Record<string, string | number | boolean>;

interface LogEntry {
  action:
    | 'LOGIN'
    | 'DELETE'
    | 'INSERT'
    | 'UPDATE'
    | 'WRITE'
    | 'SEND_COMMAND'
    | 'SEND_NOTIFICATION'
    | 'SEND_PARAMS';
  /** The uuid of the user who acted. */
  user: string;
  /** The uuid of the user who was acted upon. */
  subject?: string;
  /** Puts the record in the cars log; without it, it is in the users log. */
  car?: StoredCar;
  /** Gives the record the place where the car was. */
  state?: CarState;
  /** Never a password, a code, a token or a key. */
  details: Details;
}

/** A semicolon in a value becomes a comma, so that a user's text cannot pass for another pair. */
function formatDetails(details: Details): string {
  return Object.entries(details)
    .map(([key, value]) => `${key}=${String(value).replaceAll(';', ',')}`)
    .join('; ');
}

function coordinate(state: CarState | undefined, key: string): number | undefined {
  const value = state?.get(key)?.value;
  return typeof value === 'number' ? value : undefined;
}

/** Takes the transaction of the change itself, so that neither is kept without the other. Returns the record's id. */
export async function logAction(tx: Transaction, entry: LogEntry): Promise<number> {
  const { action, user, subject, car, state, details } = entry;
  const { insertId } = await tx.db
    .insertInto('actionLog')
    .values({
      date: nowSeconds(),
      type: car ? 'cars' : 'users',
      action,
      user,
      subject,
      car: car?.uuid,
      vin: car?.fields.vin,
      latitude: coordinate(state, 'latitude'),
      longitude: coordinate(state, 'longitude'),
      details: formatDetails(details),
    })
    .executeTakeFirstOrThrow();
  return Number(insertId);
}

/** For an action that is logged before it starts, because its outcome comes later or never. */
export async function logOutcome(tx: Transaction, id: number, result: string): Promise<void> {
  await tx.db
    .updateTable('actionLog')
    .set((row) => ({ details: row('details', '||', `; ${formatDetails({ result })}`) }))
    .where('id', '=', id)
    .execute();
}
