import type { RemoteCommand } from '#domain/commands';
import { DAY_S, MINUTE_S } from '#domain/constants';
import { COMMAND_EVENTS } from '#domain/events';
import type { LogAction, LogDetails } from '#domain/logs';
import { logAction } from '#server/identity/actionLog';
import { nowSeconds } from '#server/platform/time';
import { CarState } from '#server/telemetry/carState';
import { addEvent, setEventResult } from '#server/telemetry/eventStore';
import { readSamplesBefore } from '#server/telemetry/history/read';
import type { Services } from '../services';
import { ACCOUNTS, type DemoPerson } from './accounts';
import { COLLEAGUES } from './colleagues';
import { seedOnce } from './seedOnce';

const DAYS = 7;
const RESULT = 'RESULT_OK';
/** The step between the deeds of one day. */
const GAP_S = 47 * MINUTE_S;

interface Deed {
  by: DemoPerson;
  action: LogAction;
  details: LogDetails;
  upon?: DemoPerson;
  /** An index into the fleet. */
  car?: number;
  cmd?: RemoteCommand;
}

const { admin, manager, expert, operator, viewer } = ACCOUNTS;
const { belova, fedorov, gafurov, gromov, kim, kovalev, tikhonov, zaitsev } = COLLEAGUES;

/** What happened only once, by how many days ago. */
const ONE_OFFS: Record<number, Deed[]> = {
  7: [
    {
      by: manager,
      action: 'INSERT',
      upon: kim,
      details: { object: 'user', email: kim.email, type: 'USER', attr: 'GEODATA' },
    },
  ],
  6: [{ by: gafurov, action: 'SEND_PARAMS', car: 1, details: { object: 'param', number: 515 } }],
  5: [{ by: expert, action: 'WRITE', car: 2, details: { object: 'firmware', name: 'sdm-2.34.bin' } }],
  4: [{ by: manager, action: 'UPDATE', car: 0, details: { object: 'car', fields: 'garageNumber' } }],
  3: [
    {
      by: manager,
      action: 'UPDATE',
      upon: zaitsev,
      details: { object: 'user', locked: true, 'old.locked': false },
    },
  ],
  2: [
    { by: admin, action: 'DELETE', upon: belova, details: { object: 'sessions' } },
    { by: admin, action: 'READ', car: 0, details: { object: 'privateKey' } },
  ],
  1: [{ by: expert, action: 'SEND_PARAMS', car: 0, details: { object: 'param', number: 515 } }],
};

function deedsOf(daysAgo: number): Deed[] {
  const present = [admin, manager, operator, expert, viewer, fedorov, gromov, gafurov, kovalev];
  if (daysAgo > 3) present.push(zaitsev);
  const signIn = (by: DemoPerson, index: number): Deed => ({
    by,
    action: 'LOGIN',
    details: { method: 'password', ip: `192.0.2.${10 + index}` },
  });
  const command = (by: DemoPerson, car: number, cmd: RemoteCommand): Deed => ({
    by,
    action: 'SEND_COMMAND',
    car,
    cmd,
    details: { cmd, result: RESULT },
  });
  const sms = { channel: 'sms', to: tikhonov.phone, subject: 'Код для входа в Sky web', result: 'sent' };
  return [
    ...present.map(signIn),
    { by: tikhonov, action: 'SEND_NOTIFICATION', details: sms },
    command(kovalev, 0, 'LOCK'),
    command(operator, daysAgo % 4, 'LIGHT'),
    command(gromov, 1 + (daysAgo % 2), 'LOCK'),
    ...(ONE_OFFS[daysAgo] ?? []),
  ];
}

/** Runs after the fleet has reported its history, so that a command is logged where its car then was. */
export async function seedPastLog({ database, cars, users, telemetry }: Services): Promise<void> {
  await seedOnce(database, 'demoLog', async (tx) => {
    const fleet = [...cars.all()];
    const uuidOf = (person?: DemoPerson): string | undefined => person && users.withLogin(person.email)?.uuid;
    for (let daysAgo = DAYS; daysAgo > 0; daysAgo--) {
      for (const [step, { by, action, details, upon, cmd, car: index }] of deedsOf(daysAgo).entries()) {
        const [user, car] = [uuidOf(by), index === undefined ? undefined : fleet[index]];
        if (!user || (index !== undefined && !car)) continue;
        const date = nowSeconds() - daysAgo * DAY_S + step * GAP_S + daysAgo ** 2 * 61;
        const place =
          car && cmd
            ? CarState.from(
                await readSamplesBefore(telemetry, car.id, date, ['latitude', 'longitude']),
              ).lastFix()
            : undefined;
        await logAction(tx, { action, user, subject: uuidOf(upon), car, place, date, details });
        if (!car || !cmd) continue;
        const sent = { car, type: COMMAND_EVENTS[cmd], date, userName: by.fullName.join(' ') };
        await setEventResult(tx, await addEvent(tx, { ...sent, position: place }), RESULT);
      }
    }
  });
}
