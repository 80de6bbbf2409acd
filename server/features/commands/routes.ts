import { executeCommand } from '#api/endpoints/commands';
import { REMOTE_COMMANDS } from '#domain/commands';
import { COMMAND_EVENTS } from '#domain/events';
import { isOneOf } from '#domain/oneOf';
import { fullName } from '#domain/personName';
import { askDevice } from '#server/devices/askDevice';
import type { DeviceServices } from '#server/devices/services';
import { withOutcome } from '#server/devices/withOutcome';
import { logAction, logOutcome } from '#server/identity/actionLog';
import { handle, type Route } from '#server/identity/handle';
import { conflict, invalid } from '#server/platform/errors';
import { nowSeconds } from '#server/platform/time';
import { addEvent, setEventResult } from '#server/telemetry/eventStore';

export const commandRoutes: Route<DeviceServices>[] = [
  handle(executeCommand, async ({ uuidCar, cmd }, context) => {
    const { database, hub, caller } = context;
    const car = caller.car(uuidCar, 'remoteControl');
    if (!isOneOf(REMOTE_COMMANDS, cmd))
      throw invalid('ECommandNotFound', `"cmd" must be one of ${REMOTE_COMMANDS.join(', ')}`);

    // The record is on disk before the command leaves, so no crash can hide who sent it.
    const { record, event } = await database.write(async (tx) => {
      const { user } = caller;
      const place = hub.stateOf(caller.car(uuidCar, 'remoteControl'))?.lastFix();
      const sent = { car, type: COMMAND_EVENTS[cmd], date: nowSeconds(), userName: fullName(user) };
      return {
        record: await logAction(tx, {
          action: 'SEND_COMMAND',
          user: user.uuid,
          car,
          place,
          details: { cmd },
        }),
        event: await addEvent(tx, { ...sent, position: place }),
      };
    });
    const send = async (): Promise<string> => {
      const answer = await askDevice(context, car, cmd, (driver, signal) =>
        driver.execute(car.fields.imei, cmd, signal),
      );
      if ('refusal' in answer) throw conflict(answer.refusal, 'The car refused the command');
      return answer.status;
    };
    return withOutcome(send, (result) =>
      database.write(async (tx) => {
        await logOutcome(tx, record, result);
        await setEventResult(tx, event, result);
      }),
    );
  }),
];
