import * as t from 'io-ts';
import { NO_MORE_PAGES } from '#api/codecs';
import { sendSdmCommand } from '#api/endpoints/commands';
import { listModules } from '#api/endpoints/sdm';
import { SdmModule } from '#api/entities/sdm';
import { parseJson } from '#api/json';
import { isCommandTooLong, SDM_COMMAND_MAX_BYTES } from '#domain/sdm/rawCommand';
import type { DeviceServices } from '#server/devices/services';
import { withOutcome } from '#server/devices/withOutcome';
import { logAction, logOutcome } from '#server/identity/actionLog';
import { handle, type Route } from '#server/identity/handle';
import type { Database } from '#server/platform/db/database';
import { invalid, notFound } from '#server/platform/errors';
import { askSdm } from './askSdm';

/** What a unit last announced stays on the SDM page after a restart, however long the unit is away. */
async function storedModules(db: Database['read'], car: number): Promise<SdmModule[]> {
  const row = await db.selectFrom('sdmModules').select('modules').where('car', '=', car).executeTakeFirst();
  const modules = row && parseJson(row.modules);
  return t.array(SdmModule).is(modules) ? modules : [];
}

const AFTER_SECRET_WORD = /((?<![a-z])(?:pass(?:word|wd)?|pwd|psw|apn)(?![a-z])[\s=:,]*)[^;\s=:,][^;]*/gi;
const CODE = /(\bAC=)\S+|(pin\d?[\s=:,"]+)\d{4,}/gi;

/** Like those of SDM parameters, the values that a tracker is set to stay out of the log: any may be a password. */
function withoutSecrets(command: string): string {
  const bare = /\bsetparam\b/i.test(command) ? command.replace(/:[^;]*/g, ':…') : command;
  return bare.replace(CODE, '$1$2…').replace(AFTER_SECRET_WORD, '$1…');
}

export const sdmRoutes: Route<DeviceServices>[] = [
  handle(listModules, async ({ uuidCar }, { database, hub, caller }) => {
    const car = caller.car(uuidCar, 'diagnose');
    const announced = hub.driverOf(car)?.sdm?.modulesOf(car.fields.imei);
    const array = announced?.length ? announced : await storedModules(database.read, car.id);
    if (array.length === 0) throw notFound('EEgtsModuleNotFound', 'The device has announced no modules');
    return { array, c: NO_MORE_PAGES };
  }),

  handle(sendSdmCommand, async ({ uuidCar, cmd }, context) => {
    const { database, hub, caller } = context;
    // The record is on disk before the command leaves, so no crash can hide who sent it.
    const { car, record } = await database.write(async (tx) => {
      const target = caller.car(uuidCar, 'sendSdmCommand');
      if (!cmd.trim()) throw invalid('EInvalidArgument', '"cmd" must not be blank');
      if (isCommandTooLong(cmd))
        throw invalid('ECommandDataOverflow', `"cmd" must be at most ${SDM_COMMAND_MAX_BYTES} bytes`);
      const sent = {
        user: caller.user.uuid,
        car: target,
        place: hub.stateOf(target)?.lastFix(),
        details: { sdm: withoutSecrets(cmd) },
      };
      return { car: target, record: await logAction(tx, { action: 'SEND_COMMAND', ...sent }) };
    });
    return withOutcome(
      () => askSdm(context, car, 'RAW', (sdm, imei, signal) => sdm.send(imei, cmd, signal)),
      (result) => database.write((tx) => logOutcome(tx, record, result)),
    );
  }),
];
