import { expect, test } from 'vitest';
import { COMMAND_TIMEOUT_MS } from '#domain/constants';
import { settle } from '../support/clock';
import { MINUTE, noticesOf, sendCommand, signedIn } from './story';

const SEND = 'POST /devices/command/send';

test('an unanswered raw command goes once, holds up no remote control, and is reported by its own name', async () => {
  const { app, platform, clock } = await signedIn();
  platform.hold(SEND);
  const { actor, confirm } = app.commands.of('car-1', 'sdm');
  actor.send({ type: 'ASK', command: 'LOCK', carName: 'Сенат' });
  confirm();
  confirm();
  const remoteResult = sendCommand(app, 'car-1', 'BEEP');
  await settle();
  expect(remoteResult()?.code).toBe('RESULT_OK');

  await clock.advance(COMMAND_TIMEOUT_MS);
  expect(noticesOf(app)).toMatchObject([
    { command: 'BEEP' },
    { carName: 'Сенат', command: 'SDM LOCK', result: { kind: 'unknown' } },
  ]);
  await clock.advance(MINUTE);
  expect(platform.callsTo(SEND).map(({ body }) => body)).toEqual([{ uuidCar: 'car-1', cmd: 'LOCK' }]);
});
