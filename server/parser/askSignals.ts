import { askDevice } from '../devices/askDevice';
import type { SignalSource } from '../devices/contract';
import type { StoredCar } from '../fleet/carStore';
import { conflict } from '../http/errors';
import type { Services } from '../services';

export function askSignals<Answer>(
  services: Services,
  car: StoredCar,
  ask: (source: SignalSource, imei: string) => Promise<Answer>,
): Promise<Answer> {
  return askDevice(services, car, ({ liveSignals }) => {
    if (!liveSignals) throw conflict('ECommandNotFound', 'This device has no diagnostic mode');
    return ask(liveSignals, car.fields.imei);
  });
}
