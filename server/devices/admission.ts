/** Who gets in. Every protocol asks here, so a rule holds for all of them. */
import type { UnknownDevice } from '#api/entities/device';
import { IMEI_LENGTH } from '#domain/constants';
import { type DeviceProtocol, PROTOCOL_TRAITS, protocolOf, type Refusal } from '#domain/devices/protocols';
import type { CarStore } from '#server/cars/carStore';
import type { StoredCar } from '#server/identity/carDirectory';
import { type Database, tellServers } from '#server/platform/db/database';
import { nowSeconds } from '#server/platform/time';
import type { DeviceKeys } from './keys';
import type { Pin } from './pins';

export interface Claim {
  protocol: DeviceProtocol;
  /** An IMEI, or the terminal id that a relay gives. */
  identifier: string;
  isTerminalId?: boolean;
  address: string;
  /** It came to a plain port from an address that such ports do not take. */
  isForeign?: boolean;
  key?: string;
  /** Present over TLS: the fingerprint of the device's certificate, or empty if it gave none. */
  fingerprint?: string;
}

export type Credentials = Omit<Claim, 'address'>;

const MAX_UNKNOWN_DEVICES = 500;

/** With no `refusal`, the device has been let in or adopted. */
interface Verdict {
  name: string;
  car?: number;
  refusal?: UnknownDevice;
}

declare module '#server/platform/db/changes' {
  interface Topics {
    devicesJudged: Verdict[];
  }
}

const nameOf = ({ protocol, identifier }: { protocol: string; identifier: string }): string =>
  `${protocol} ${identifier}`;

export class Admission {
  /** Oldest first. */
  private readonly unknown = new Map<string, UnknownDevice>();
  /** By car id. Strangers, however many, do not push these out. */
  private readonly refusals = new Map<number, UnknownDevice>();

  /** What the other servers are yet to hear, by the device's name. */
  private readonly untold = new Map<string, Verdict>();

  constructor(
    private readonly database: Database,
    private readonly cars: CarStore,
    private readonly keys: DeviceKeys,
    private readonly pins: ReadonlyMap<string, Pin>,
  ) {
    database.changes.on(
      'devicesJudged',
      (verdicts, _record, isForeign) => isForeign && verdicts.forEach((verdict) => this.note(verdict)),
    );
    database.changes.on('deviceReplaced', ({ car }) => this.refusals.delete(car));
    database.changes.on('carRemoved', ({ id }) => this.refusals.delete(id));
  }

  /** Like `judge`, and it keeps the list of those who were turned away. */
  admit(claim: Claim): StoredCar | Refusal {
    const verdict = this.judge(claim);
    if (typeof verdict !== 'string') return this.welcome(verdict, claim);
    const { protocol, address } = claim;
    // Anything but a number may be a key that was typed into the wrong field.
    const identifier = /^\d{1,20}$/.test(claim.identifier) ? claim.identifier : '';
    const car = this.carNamedBy(claim);
    const device = {
      protocol,
      identifier,
      address,
      lastSeen: nowSeconds(),
      reason: verdict,
      uuidCar: car?.uuid ?? '',
    };
    this.share({ name: nameOf(device), car: car?.id, refusal: device });
    return verdict;
  }

  /** Like `admit`, but it leaves no trace of one who would be turned away. */
  admitQuietly(claim: Credentials): StoredCar | undefined {
    const verdict = this.judge(claim);
    return typeof verdict === 'string' ? undefined : this.welcome(verdict, claim);
  }

  judge(claim: Credentials): StoredCar | Refusal {
    const { protocol, key, fingerprint } = claim;
    if (claim.isForeign) return 'ADDRESS';
    const car = this.carNamedBy(claim);
    if (!car) return 'UNKNOWN';
    if (protocolOf(car.fields) !== protocol) return 'PROTOCOL';

    const pin = this.pins.get(car.fields.imei);
    if (fingerprint === undefined && pin) return 'NEEDS_TLS';
    if (fingerprint !== undefined && fingerprint !== pin?.fingerprint) return 'CERTIFICATE';
    if (pin && !(nowSeconds() >= pin.start && nowSeconds() <= pin.stop)) return 'CERTIFICATE_DATES';

    const need = PROTOCOL_TRAITS[protocol].key;
    if (need === 'none' || this.keys.opens(car, key ?? '')) return car;
    return need === 'optional' && !this.keys.has(car) ? car : 'KEY';
  }

  /** The latest first. */
  turnedAway(): UnknownDevice[] {
    return [...this.unknown.values()].toReversed();
  }

  lastRefusalOf(car: StoredCar): UnknownDevice | undefined {
    return this.refusals.get(car.id);
  }

  forget(device: { protocol: string; identifier: string }): void {
    this.share({ name: nameOf(device) });
  }

  /** Called now and then, so that strangers, however many, cause few writes. */
  async tellOthers(): Promise<void> {
    const verdicts = [...this.untold.values()];
    this.untold.clear();
    if (verdicts.length > 0) await tellServers(this.database, 'devicesJudged', verdicts);
  }

  private share(verdict: Verdict): void {
    this.note(verdict);
    if (this.database.cluster && (verdict.car || this.untold.size < MAX_UNKNOWN_DEVICES))
      this.untold.set(verdict.name, verdict);
  }

  private note({ name, car, refusal }: Verdict): void {
    this.unknown.delete(name);
    if (car) this.refusals.delete(car);
    if (!refusal) return;
    this.unknown.set(name, refusal);
    for (const oldest of this.unknown.keys())
      if (this.unknown.size > MAX_UNKNOWN_DEVICES) this.unknown.delete(oldest);
      else break;
    if (car) this.refusals.set(car, refusal);
  }

  private welcome(car: StoredCar, claim: Credentials): StoredCar {
    if (this.refusals.has(car.id) || (this.unknown.size > 0 && this.unknown.has(nameOf(claim))))
      this.share({ name: nameOf(claim), car: car.id });
    return car;
  }

  private carNamedBy({ identifier, isTerminalId }: Credentials): StoredCar | undefined {
    if (isTerminalId) return this.cars.withTerminalId(Number(identifier));
    // Some trackers have a shorter number, which stands in the car's IMEI after zeros.
    const isShort = identifier.length < IMEI_LENGTH && /^\d+$/.test(identifier);
    return this.cars.withImei(isShort ? identifier.padStart(IMEI_LENGTH, '0') : identifier);
  }
}
