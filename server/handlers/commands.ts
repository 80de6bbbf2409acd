import { executeCommand } from '#api/endpoints/commands';
import { REMOTE_COMMANDS } from '#domain/commands';
import { isOneOf } from '#domain/oneOf';
import { logAction, logOutcome } from '../actionLog';
import { askDevice } from '../devices/askDevice';
import { ApiError, conflict, invalid } from '../http/errors';
import { handle, type Route } from '../http/handle';

export const commandRoutes: Route[] = [
  handle(executeCommand, async ({ uuidCar, cmd }, context) => {
    const { database, hub, caller } = context;
    const car = caller.car(uuidCar, 'remoteControl');
    if (!isOneOf(REMOTE_COMMANDS, cmd))
      throw invalid('ECommandNotFound', `"cmd" must be one of ${REMOTE_COMMANDS.join(', ')}`);

    // The record is on disk before the command leaves, so no crash can hide who sent it.
    const record = await database.write((tx) =>
      logAction(tx, {
        action: 'SEND_COMMAND',
        user: caller.user.uuid,
        car,
        state: hub.stateOf(car),
        details: { cmd },
      }),
    );
    let result = 'EUnknown';
    try {
      const answer = await askDevice(context, car, (driver) => driver.execute(car.fields.imei, cmd));
      if ('refusal' in answer) throw conflict(answer.refusal, 'The car refused the command');
      result = answer.status;
      return { status: answer.status };
    } catch (error) {
      if (error instanceof ApiError) result = error.code;
      throw error;
    } finally {
      await database.write((tx) => logOutcome(tx, record, result));
    }
  }),
];
