import { setImmediate as otherWork, setTimeout as pause } from 'node:timers/promises';
import { sql } from 'kysely';
import { admits, fitOf, type Targets } from '#domain/firmware';
import { isWindowOpen } from '#domain/rollouts/plan';
import { isSending } from '#domain/rollouts/rolloutMachine';
import { Backoff } from '#server/devices/backoff';
import type { StoredCar } from '#server/identity/carDirectory';
import { isRefusedWrite } from '#server/platform/db/database';
import { reportFault } from '#server/platform/problems';
import { nowSeconds } from '#server/platform/time';
import { Drops } from './controlGroup';
import type { StoredFirmware } from './firmwareStore';
import { Installs } from './installs';
import { isParked, isReady } from './readiness';
import type { FirmwareServices } from './services';
import { Supervisor } from './supervisor';
import { targetsOf } from './targets';
import { type Outcome, type Reason, storeOutcomes, transfer } from './transfer';

const ROUND_MS = 1000;
const TRANSFERS_AT_ONCE = 5000;
const ROWS_PER_READ = 2000;

/** Hands waiting firmware to the cars that are online: one file to a car at a time, the oldest first. */
export class Courier {
  /** The ids of the cars with a transfer whose outcome is not stored yet. */
  private readonly busy = new Set<number>();
  /** Cars whose oldest file sits this round out. A newer one must not overtake it. */
  private readonly resting = new Set<number>();
  private readonly outcomes: Outcome[] = [];
  /** By car id. */
  private readonly transfers = new Map<
    number,
    { car: StoredCar; firmware: number; stopping: AbortController }
  >();
  /** By firmware: the cars whose transfers are under way, or wait only for their turn. */
  private readonly active = new Map<number, Set<number>>();
  private readonly installs: Installs;
  private readonly drops: Drops;
  private readonly supervisor: Supervisor;
  /** Transfers of one file share its bytes, which go when the last of them ends. */
  private readonly files = new Map<string, WeakRef<Uint8Array>>();
  /** By delivery. */
  private readonly backoff = new Backoff();
  private readonly stopping = new AbortController();
  private readonly running: Promise<void>;

  constructor(private readonly services: FirmwareServices) {
    this.installs = new Installs(services);
    this.drops = new Drops(services);
    this.supervisor = new Supervisor(services);
    services.database.changes.on('rolloutSaved', () => this.callOff());
    services.database.changes.on('firmwareRemoved', ({ id }) => {
      for (const { firmware, stopping } of this.transfers.values()) if (firmware === id) stopping.abort();
    });
    services.database.changes.on('firmwareDelivered', (deliveries) =>
      deliveries.forEach(([car, firmware]) => this.active.get(firmware)?.delete(car)),
    );
    this.running = this.run();
  }

  /** A transfer that is cut short stays waiting, and starts over with the server. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async run(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      try {
        await this.startTransfers();
        await pause(ROUND_MS, undefined, { signal }).catch(() => undefined);
        await this.storeOutcomes();
        // Each server hands files to the devices that it holds, and one of them judges what comes of it all.
        if (this.services.database.isLeader)
          await this.supervisor.look(this.active, new Set(await this.installs.judge()));
        await this.drops.store((car) => this.busy.has(car));
        this.callOff();
      } catch (error) {
        reportFault('Delivering firmware failed', error);
        await pause((isRefusedWrite(error) ? 1 : 30) * ROUND_MS, undefined, { signal }).catch(
          () => undefined,
        );
      }
    }
  }

  private async startTransfers(): Promise<void> {
    const firmwares = await this.services.database.read
      .selectFrom('firmwares')
      .selectAll()
      .where(
        sql<boolean>`exists (select 1 from firmwareDeliveries where status = 'WAITING' and firmware = firmwares.id)`,
      )
      .orderBy('id')
      .execute();
    this.resting.clear();
    this.active.clear();
    for (const firmware of firmwares) await this.startTransfersOf(firmware, targetsOf(firmware));
  }

  /** Ends the transfers of a rollout that has stopped, and to a car that must be parked and has set off. They begin anew later. */
  private callOff(): void {
    for (const { car, firmware, stopping } of this.transfers.values()) {
      const rollout = this.services.rollouts.get(firmware);
      const hasSetOff = rollout?.plan.parkedOnly && !isParked(this.services, car);
      if (rollout && (!isSending(rollout.state) || hasSetOff)) stopping.abort();
    }
  }

  private async startTransfersOf(
    firmware: StoredFirmware,
    targets: Targets,
    after = { stage: 0, id: 0 },
  ): Promise<void> {
    const { database, cars, hub, rollouts } = this.services;
    const known = rollouts.get(firmware.id);
    const waiting = await database.read
      .selectFrom('firmwareDeliveries')
      .select(['id', 'car', 'stage'])
      .where('status', '=', 'WAITING')
      .where('firmware', '=', firmware.id)
      .where(sql<boolean>`(stage, id) > (${after.stage}, ${after.id})`)
      .where('stage', '<=', known && isSending(known.state) ? known.context.stage : 0)
      .orderBy('stage')
      .orderBy('id')
      .limit(ROWS_PER_READ)
      .execute();
    const active = this.active.get(firmware.id) ?? new Set();
    this.active.set(firmware.id, active);
    const isOpen = !known || isWindowOpen(known.plan, nowSeconds());
    for (const { id: delivery, car: carId, stage } of waiting) {
      const car = cars.withId(carId);
      if (!car) continue;
      const obstacle = this.obstacleFor(car, firmware, targets);
      const isTurn = isOpen && (!known || stage > 0) && !obstacle;
      const canGo =
        isTurn &&
        isReady(this.services, car, known?.plan) &&
        hub.driverOf(car)?.receiveFirmware !== undefined;
      // One whose link keeps breaking holds up no stage.
      if ((canGo || this.busy.has(carId)) && !this.backoff.hasFailed(delivery)) active.add(carId);
      if (this.busy.has(carId) || this.resting.has(carId)) continue;
      if (obstacle && database.isLeader) {
        this.busy.add(carId);
        this.outcomes.push({ delivery, firmware: firmware.id, car, reason: obstacle });
      }
      if (!canGo || hub.isElsewhere(car) || this.transfers.size >= TRANSFERS_AT_ONCE) continue;
      if (!this.backoff.isDue(delivery)) {
        this.resting.add(carId);
        continue;
      }
      if (!firmware.wasSent) return this.startFirstTransfers(firmware);
      const bytes = await this.bytesOf(firmware);
      if (!bytes || rollouts.get(firmware.id) !== known) return;
      void this.deliver(delivery, car, firmware, bytes);
    }
    const last = waiting[ROWS_PER_READ - 1];
    if (!last) return;
    await otherWork();
    await this.startTransfersOf(firmware, targets, last);
  }

  private async deliver(
    delivery: number,
    car: StoredCar,
    firmware: StoredFirmware,
    bytes: Uint8Array,
  ): Promise<void> {
    const stopping = new AbortController();
    this.busy.add(car.id);
    this.transfers.set(car.id, { car, firmware: firmware.id, stopping });
    const reason = await transfer(this.services, car, firmware, bytes, stopping.signal);
    this.transfers.delete(car.id);
    if (reason !== undefined) {
      this.outcomes.push({ delivery, firmware: firmware.id, car, reason, sentAt: Date.now() / 1000 });
      return;
    }
    if (!stopping.signal.aborted) this.backoff.fail(delivery);
    this.resting.add(car.id);
    this.busy.delete(car.id);
  }

  /** Fixes what the file is for before it leaves, and goes by the label as it is then. */
  private async startFirstTransfers({ id }: StoredFirmware): Promise<void> {
    const fixed = await this.services.database.write(({ db }) =>
      db.updateTable('firmwares').set({ wasSent: 1 }).where('id', '=', id).returningAll().executeTakeFirst(),
    );
    if (fixed) await this.startTransfersOf(fixed, targetsOf(fixed));
  }

  /** Judged anew in each round, since a car's record may change while it waits. */
  private obstacleFor(
    car: StoredCar,
    { deviceVersion }: StoredFirmware,
    targets: Targets,
  ): Reason | undefined {
    if (!this.services.hub.can(car, 'FIRMWARE')) return 'UNSUPPORTED';
    const fit = fitOf(deviceVersion, car.fields.deviceVersion);
    if (admits(targets, fit)) return undefined;
    return fit === 'unknown' ? 'DEVICE_UNKNOWN' : 'DEVICE_VERSION';
  }

  private async bytesOf({ sha256 }: StoredFirmware): Promise<Uint8Array | undefined> {
    const held = this.files.get(sha256)?.deref();
    if (held) return held;
    const row = await this.services.database.read
      .selectFrom('firmwareFiles')
      .select('bytes')
      .where('sha256', '=', sha256)
      .executeTakeFirst();
    const bytes = row && new Uint8Array(row.bytes);
    if (bytes) this.files.set(sha256, new WeakRef(bytes));
    return bytes;
  }

  private async storeOutcomes(): Promise<void> {
    const outcomes = [...this.outcomes];
    if (outcomes.length === 0) return;
    await this.services.database.write((tx) => storeOutcomes(tx, this.services, outcomes));
    for (const { car, delivery } of this.outcomes.splice(0, outcomes.length)) {
      this.busy.delete(car.id);
      this.backoff.forget(delivery);
    }
  }
}
