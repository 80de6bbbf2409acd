import { MINUTE_S } from '#domain/constants';
import { sql } from 'kysely';
import { logOutcome } from '#server/identity/actionLog';
import { type Database, isRefusedWrite } from '#server/platform/db/database';
import { setEventResult } from '#server/telemetry/eventStore';

const RESULT = 'EOutcomeUnknown';

/** Literals, because SQLite uses a partial index only for the very condition that made it. */
/** A mail server may take this much longer than a car. */
const MAIL_S = 11 * MINUTE_S;
const IS_UNSETTLED_ACTION = sql<boolean>`
  action in ('SEND_COMMAND', 'SEND_NOTIFICATION') and details not like '%; result=%' and details not like 'mode=%'`;
const IS_UNSETTLED_EVENT = sql<boolean>`result = '' and userName <> ''`;

/** Gives a result to the commands and messages that were under way when their server stopped. None from after `before` is. */
export async function settleInterrupted(database: Database, before = Number.MAX_SAFE_INTEGER): Promise<void> {
  const actions = await database.read
    .selectFrom('actionLog')
    .select('id')
    .where(IS_UNSETTLED_ACTION)
    .where(sql<boolean>`+date <= case action when 'SEND_COMMAND' then ${before} else ${before - MAIL_S} end`)
    .execute();
  const events = await database.read
    .selectFrom('events')
    .select('id')
    .where(IS_UNSETTLED_EVENT)
    .where(sql<boolean>`+date <= ${before}`)
    .execute();
  if (actions.length + events.length === 0) return;
  const settling = database.write(async (tx) => {
    for (const { id } of actions) await logOutcome(tx, id, RESULT);
    for (const { id } of events) await setEventResult(tx, id, RESULT);
  });
  // A full disk must not keep the server down. The next start tries again.
  await settling.catch((error: unknown) => (isRefusedWrite(error) ? undefined : Promise.reject(error)));
}
