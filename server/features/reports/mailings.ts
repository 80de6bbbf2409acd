/** Mails each report once for each day, week or month. What was sent is kept as a date, which no change of clocks moves. */
import type { Selectable } from 'kysely';
import type { MailingFields } from '#api/endpoints/fleetReports';
import { HOUR_S, MINUTE_S } from '#domain/constants';
import { type Days, lastEnded, periodOfDays } from '#domain/reports/days';
import { reportQuery } from '#domain/reports/link';
import { principalOf } from '#server/identity/caller';
import type { Schema } from '#server/platform/db/schema';
import { ApiError } from '#server/platform/errors';
import { nowSeconds } from '#server/platform/time';
import { makeFile } from './files';
import type { ReportServices } from './scope';

declare module '#server/platform/db/schema' {
  interface Schema {
    /** `fields` is JSON, and `sentUntil` the last day that is dealt with. */
    mailings: {
      uuid: string;
      owner: string;
      fields: string;
      sentUntil: string;
      state: string;
      triedAt: number;
    };
  }
}

/** Devices that were out of reach get the night to deliver their points. */
const PATIENCE_S = 6 * HOUR_S;
const RETRY_S = 15 * MINUTE_S;
/** After an outage, so many missed periods are still sent. */
const MOST_MISSED = 7;

export const canMail = ({ options }: ReportServices): boolean =>
  Boolean(options.smtp) || options.kind === 'demo';

export const dueDays = ({ every, timeZone }: MailingFields, now: number): Days =>
  lastEnded(every, now - PATIENCE_S, timeZone);

function oldestUnsent(fields: MailingFields, sentUntil: string, now: number): Days | undefined {
  let oldest: Days | undefined;
  let days = dueDays(fields, now);
  for (let count = 0; count < MOST_MISSED && days.last > sentUntil; count++) {
    oldest = days;
    days = lastEnded(fields.every, periodOfDays(days, fields.timeZone).start, fields.timeZone);
  }
  return oldest;
}

async function send(
  services: ReportServices,
  { uuid, owner, sentUntil }: Selectable<Schema['mailings']>,
  fields: MailingFields,
  days: Days,
  now: number,
): Promise<void> {
  const { database, messenger } = services;
  /** Says whether the mailing was still as expected. */
  async function mark(state: string, expected: string, next: string): Promise<boolean> {
    const { numUpdatedRows } = await database.write(({ db }) =>
      db
        .updateTable('mailings')
        .set({ state, triedAt: now, sentUntil: next })
        .where('uuid', '=', uuid)
        .where('sentUntil', '=', expected)
        .executeTakeFirstOrThrow(),
    );
    return numUpdatedRows > 0;
  }
  async function skip(state: string): Promise<void> {
    await mark(state, sentUntil, days.last);
  }
  const reader = principalOf(services, owner);
  if (!reader || (fields.email && !reader.may('administerGroup'))) return skip('noRights');
  if (fields.kind === 'VISITS' && !reader.may('seePosition')) return skip('noRights');
  let file;
  try {
    file = await makeFile(services, reader, { ...fields, ...periodOfDays(days, fields.timeZone) });
  } catch (error) {
    // A database that is away for a moment is tried again.
    if (!(error instanceof ApiError) || error.status >= 500) throw error;
    return skip('tooLarge');
  }
  // It is marked first: after a kill during the sending it is not sent again, and its state says so.
  if (!(await mark('unconfirmed', sentUntil, days.last))) return;
  const delivery = await messenger.send(owner, {
    id: `${uuid}.${days.last}`,
    to: fields.email || reader.user.email,
    subject: `${fields.name}: ${file.title}`,
    text: `${file.title}\n${file.about}\n${services.publicUrl}/reports?${reportQuery({ ...fields, ...days })}`,
    attachment: {
      filename: `report ${days.first} ${days.last}.${fields.format.toLowerCase()}`,
      content: file.content,
    },
  });
  await mark(delivery, days.last, delivery === 'failed' || delivery === 'refused' ? sentUntil : days.last);
}

export async function mailDueReports(
  services: ReportServices,
  signal?: AbortSignal,
  now = nowSeconds(),
): Promise<void> {
  if (!canMail(services)) return;
  for (const row of await services.database.read.selectFrom('mailings').selectAll().execute()) {
    const fields: MailingFields = JSON.parse(row.fields);
    const isResting = (row.state === 'failed' || row.state === 'refused') && now - row.triedAt < RETRY_S;
    const days = !isResting && !signal?.aborted && oldestUnsent(fields, row.sentUntil, now);
    if (days) await send(services, row, fields, days, now);
  }
}
