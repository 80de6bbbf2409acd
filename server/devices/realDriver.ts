import { SIGNAL_KEYS } from '#domain/ecu/signalKeys';
/** Carries what the server asks of real devices to their connections. */
import { createHash } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import type { CommandStatus, RemoteCommand } from '#domain/commands';
import { abilitiesOf, type CommandWiring } from '#domain/devices/profiles';
import { type Ability, protocolOf } from '#domain/devices/protocols';
import { vaguenessOf } from '#domain/motion/fix';
import type { StoredCar } from '#server/identity/carDirectory';
import { ApiError, conflict } from '#server/platform/errors';
import { nowSeconds } from '#server/platform/time';
import { readHistory } from '#server/telemetry/history/read';
import { unsupported } from './askDevice';
import type {
  CommandAnswer,
  DeviceDriver,
  FirmwareImage,
  FirmwareReceipt,
  SdmLink,
  SignalSource,
} from './contract';
import type { Conversation } from './protocol';
import type { Devices } from './services';
import type { DeviceSession } from './session';

const PULSE_S = 1;
/** Cutting the fuel or the ignition of a moving car takes its power steering and brakes. */
const STANDSTILL = { freshS: 30, mostKmh: 3 };
const RELEASE_TIMEOUT_MS = 10_000;

/** A whole fleet is handed the same bytes. */
const checksums = new WeakMap<Uint8Array, string>();

const isTaken = (status: CommandStatus | undefined): boolean =>
  status === 'RESULT_OK' || status === 'SEND_CONFIRMED';

async function isStanding(telemetry: Devices['telemetry'], car: number): Promise<boolean> {
  const state = telemetry.states.of(car);
  const [fix, speed] = [state?.lastFix(), state?.get('speed')];
  if (!fix || !speed || speed.time < fix.time || Math.abs(nowSeconds() - fix.time) > STANDSTILL.freshS)
    return false;
  const hasLostFixSince = (state?.get('satellites')?.time ?? 0) > fix.time;
  const accuracy = state?.get('accuracy');
  const isVague =
    accuracy?.time === fix.time && vaguenessOf({ ...fix, accuracy: Number(accuracy.value) }) > 0;
  if (isVague || hasLostFixSince || !(Number(speed.value) <= STANDSTILL.mostKmh)) return false;
  // A speed that the device did not send is a guess, by which a rolling car may stand. Only sent ones are history.
  for await (const points of readHistory(telemetry, car, { start: speed.time, stop: speed.time }))
    if (points.some(({ values }) => values.speed === speed.value)) return true;
  return false;
}

export class RealDriver implements DeviceDriver {
  /** By car id: outputs whose pulse was cut short, and which may still be on. */
  private readonly unreleased = new Map<number, Set<number>>();

  constructor(private readonly devices: Devices) {
    devices.connections.onSignIn((car, session) => void this.release(car, session));
  }

  handles(): boolean {
    return true;
  }

  abilitiesOf({ fields }: StoredCar): Ability[] {
    return abilitiesOf(protocolOf(fields), this.devices.profiles.of(fields));
  }

  async execute(imei: string, command: RemoteCommand, giveUp: AbortSignal): Promise<CommandAnswer> {
    const { car, session } = this.reach(imei);
    const wiring = this.devices.profiles.of(car.fields).commandArray.find(({ cmd }) => cmd === command);
    if (!wiring) throw unsupported();
    if (command === 'ENGINE_OFF' && !(await isStanding(this.devices.telemetry, car.id)))
      return { refusal: 'ECommandNeedsStandstill' };
    try {
      return {
        status: await session.ask('COMMAND', giveUp, (signal) =>
          this.send(car, session.conversation, wiring, signal),
        ),
      };
    } finally {
      void this.release(car, session);
    }
  }

  readonly sdm: SdmLink = {
    modulesOf: (imei) => {
      const car = this.devices.telemetry.cars.withImei(imei);
      return car ? this.devices.connections.modulesOf(car) : [];
    },
    setParam: async (imei, number, value, giveUp) => {
      const { session } = this.reach(imei);
      return session.ask(
        'TRANSFER',
        giveUp,
        (signal) => session.conversation.setParam?.(number, value, signal) ?? Promise.reject(unsupported()),
      );
    },
    readParam: async (imei, number, giveUp) => {
      const { session } = this.reach(imei);
      return session.ask('TRANSFER', giveUp, async (signal) =>
        session.conversation.readParam?.(number, signal),
      );
    },
    send: async (imei, command, giveUp) => {
      const { session } = this.reach(imei);
      return session.ask(
        'COMMAND',
        giveUp,
        (signal) => session.conversation.sendRaw?.(command, signal) ?? Promise.reject(unsupported()),
      );
    },
  };

  async receiveFirmware(imei: string, image: FirmwareImage, giveUp: AbortSignal): Promise<FirmwareReceipt> {
    try {
      const { session } = this.reach(imei);
      const outcome = await session.ask(
        'TRANSFER',
        giveUp,
        (signal) => session.conversation.sendFirmware?.(image, signal) ?? Promise.reject(unsupported()),
      );
      if (outcome === 'refused') return 'refused';
    } catch (error) {
      const isCut =
        error instanceof ApiError &&
        ['ECarNotOnLine', 'ECommandBusy', 'ECommandSendTimeOut'].includes(error.code);
      if (isCut && !giveUp.aborted) return 'postponed';
      throw error;
    }
    // The unit has checked the protocol's own signature of these bytes.
    const sha256 = checksums.get(image.bytes) ?? createHash('sha256').update(image.bytes).digest('hex');
    checksums.set(image.bytes, sha256);
    return { sha256 };
  }

  /** A real device has no diagnostic mode: the chart follows the values that it reports. */
  readonly liveSignals: SignalSource = {
    enterDiagnosticMode: async () => undefined,
    read: async (imei, signals) => {
      const { cars, states } = this.devices.telemetry;
      const state = states.of(cars.withImei(imei)?.id ?? 0);
      return new Map(
        signals.flatMap((signal) => {
          const value = state?.get(SIGNAL_KEYS[signal] ?? '')?.value;
          return typeof value === 'number' ? [[signal, value] as const] : [];
        }),
      );
    },
  };

  private reach(imei: string): { car: StoredCar; session: DeviceSession } {
    const car = this.devices.telemetry.cars.withImei(imei);
    const session = car && this.devices.connections.of(car);
    if (!car || !session) throw conflict('ECarNotOnLine', 'The device holds no connection');
    return { car, session };
  }

  private async send(
    car: StoredCar,
    device: Conversation,
    wiring: CommandWiring,
    signal: AbortSignal,
  ): Promise<CommandStatus> {
    const { raw, output, action } = wiring;
    if (raw && device.sendRaw) return device.sendRaw(raw, signal);
    if (action === 'PULSE' && device.pulseOutput) return device.pulseOutput(output, PULSE_S, signal);
    if (!device.setOutput) throw unsupported();
    const pulsing = this.unreleased.get(car.id) ?? new Set();
    pulsing.delete(output);
    if (action !== 'PULSE') return device.setOutput(output, action === 'ON', signal);

    this.unreleased.set(car.id, pulsing.add(output));
    const status = await device.setOutput(output, true, signal);
    if (isTaken(status)) {
      await pause(PULSE_S * 1000, undefined, { signal });
      const ending = await device.setOutput(output, false, signal);
      if (!isTaken(ending)) return ending;
    }
    pulsing.delete(output);
    return status;
  }

  /** Ends pulses that were cut short. Switching an output off is harmless to repeat, and one left on can burn out a lock. */
  private async release(car: StoredCar, session: DeviceSession): Promise<void> {
    const outputs = this.unreleased.get(car.id);
    if (!outputs?.size) return;
    // After the reply to its sign-in, or the end of the command that failed.
    await pause(PULSE_S * 1000, undefined, { ref: false });
    const switchOff = async (signal: AbortSignal): Promise<void> => {
      for (const output of outputs) {
        if (isTaken(await session.conversation.setOutput?.(output, false, signal))) outputs.delete(output);
      }
    };
    await session.ask('COMMAND', AbortSignal.timeout(RELEASE_TIMEOUT_MS), switchOff).catch(() => undefined);
  }
}
