import { askDevice } from '../devices/askDevice';
import type { SdmLink } from '../devices/contract';
import type { StoredCar } from '../fleet/carStore';
import { conflict } from '../http/errors';
import type { Services } from '../services';

export function askSdm<Answer>(
  services: Pick<Services, 'hub' | 'options'>,
  car: StoredCar,
  ask: (sdm: SdmLink, imei: string) => Promise<Answer>,
): Promise<Answer> {
  return askDevice(services, car, async ({ sdm }) => {
    if (!sdm) throw conflict('ECommandSendError', 'This device takes no parameters or raw commands');
    return ask(sdm, car.fields.imei);
  });
}
