import type { SdmModule } from '#api/entities/sdm';
import { MINUTE_S } from '#domain/constants';
import { parseParamNumber } from '#domain/sdm/paramValue';
import type { SdmLink } from '../devices/contract';
import { describeCar } from './catalogue';
import type { LiveFleet } from './live';
import type { Vehicle } from './vehicle';

interface Memory {
  params: Map<number, Uint8Array>;
  selfTestEndsAt: number;
}

function modulesOf({ index }: Vehicle): SdmModule[] {
  const [major = 0, minor = 0] = describeCar(Math.max(index, 0)).softwareVersion.split('.').map(Number);
  return [
    { moduleType: '1', version: (major << 8) | minor, description: 'Cortex-A7' },
    { moduleType: '2', version: 0x0109, description: 'CAN FD' },
    { moduleType: '3', version: 0x0412, description: 'GLONASS/GPS' },
    { moduleType: '4', version: 0x0b03, description: 'LTE Cat 4' },
    { moduleType: '5', version: 0x0102, description: 'Ethernet 100BASE-T1' },
    { moduleType: '7', version: 0x0100, description: '' },
    { moduleType: '8', version: 0x0307, description: '' },
  ];
}

function answer(command: string, memory: Memory, now: number): string {
  const [name, argument = ''] = command.trim().toUpperCase().split(/\s+/);
  const isTesting = now < memory.selfTestEndsAt;
  switch (name) {
    case 'PING':
      return 'RESULT_OK';
    case 'PARAM': {
      const number = parseParamNumber(argument);
      if (number === undefined) return 'RESULT_ERROR';
      return memory.params.has(number) ? 'RESULT_OK' : 'RESULT_NOT_CONFIG';
    }
    case 'SELFTEST':
      if (isTesting) return 'RESULT_ERROR';
      memory.selfTestEndsAt = now + MINUTE_S;
      return 'RESULT_IN_PROCESS';
    case 'CANCEL':
      memory.selfTestEndsAt = 0;
      return isTesting ? 'RESULT_DEL' : 'RESULT_NOT_FOUND';
    case 'REBOOT':
      memory.selfTestEndsAt = 0;
      return 'SEND_CONFIRMED';
    case 'ANSWER':
      return argument || 'NOT_SET';
    default:
      return 'RESULT_ILL';
  }
}

/** Only a car that has been spoken to takes memory, and it lasts until the simulator stops. */
export function simulatedSdm(vehicles: ReadonlyMap<string, Vehicle>, live: LiveFleet): SdmLink {
  const memories = new Map<string, Memory>();

  async function reach(imei: string): Promise<{ memory: Memory; now: number }> {
    const { time } = await live.reach(vehicles.get(imei));
    const memory = memories.get(imei) ?? { params: new Map(), selfTestEndsAt: 0 };
    memories.set(imei, memory);
    return { memory, now: time };
  }

  return {
    modulesOf(imei) {
      const car = vehicles.get(imei);
      return car ? modulesOf(car) : [];
    },
    async setParam(imei, number, value) {
      const { params } = (await reach(imei)).memory;
      if (value) params.set(number, value);
      else params.delete(number);
    },
    async send(imei, command) {
      const { memory, now } = await reach(imei);
      return answer(command, memory, now);
    },
  };
}
