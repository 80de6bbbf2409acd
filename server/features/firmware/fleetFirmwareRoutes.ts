import { nothing } from '#api/codecs';
import * as api from '#api/endpoints/firmware';
import type { FirmwareLabel, FleetFirmware, FleetFirmwareFields } from '#api/entities/firmware';
import { DEVICE_VERSIONS } from '#domain/cars';
import { chosenTargets, type FirmwareStatus, type Targets } from '#domain/firmware';
import { changedDetails, type LogAction, type LogDetails } from '#domain/logs';
import type { RolloutPlan } from '#domain/rollouts/plan';
import { logAction } from '#server/identity/actionLog';
import type { StoredCar } from '#server/identity/carDirectory';
import { type Context, handle, type Route } from '#server/identity/handle';
import type { Transaction } from '#server/platform/db/database';
import { conflict } from '#server/platform/errors';
import { checkMember } from '#server/platform/http/decode';
import { readPaging, toPage } from '#server/platform/http/paging';
import { checkedLabel } from './firmwareInput';
import { addFirmware, fleetFirmware, sendTo, type StoredFirmware } from './firmwareStore';
import { readUpload } from './readUpload';
import { drawCars } from './drawCars';
import type { FirmwareServices } from './services';
import { carsOf, targetsOf } from './targets';

const PURPOSE = ['deviceVersion', 'module', 'version'] as const;

async function present(
  row: StoredFirmware,
  { database, cars, groups, rollouts }: Context<FirmwareServices>,
): Promise<FleetFirmware> {
  const count = async (status: FirmwareStatus, reasons?: string[]): Promise<number> => {
    const { total } = await database.read
      .selectFrom('firmwareDeliveries')
      .select(({ fn }) => fn.countAll<number>().as('total'))
      .where('status', '=', status)
      .where('firmware', '=', row.id)
      .$if(reasons !== undefined, (query) => query.where('reason', 'in', reasons ?? []))
      .executeTakeFirstOrThrow();
    return total;
  };
  const { id: _id, car: _car, type: _type, wasSent, targets: _targets, ...fields } = row;
  const { uuidCarArray, uuidCgroupArray, uuidRemovedCarArray, ...choices } = targetsOf(row);
  const rollout = rollouts.get(row.id);
  return {
    ...fields,
    rollout: rollout && {
      state: rollout.state,
      stage: rollout.context.stage,
      stageCount: rollout.context.stageCount,
    },
    ...choices,
    wasSent: wasSent === 1,
    restoreRemoved: false,
    uuidRemovedCarArray: uuidRemovedCarArray.filter((uuid) => cars.get(uuid)),
    uuidCarArray: uuidCarArray.filter((uuid) => cars.get(uuid)),
    uuidCgroupArray: uuidCgroupArray.filter((uuid) => groups.carGroups.has(uuid)),
    counts: {
      waiting: await count('WAITING'),
      loaded: await count('LOADED'),
      error: await count('ERROR'),
      calledOff: await count('ERROR', ['CANCELLED', 'SUPERSEDED']),
    },
  };
}

function logged(
  { deviceVersion, version }: FirmwareLabel,
  { uploadMethod, includeUnknown, uuidCarArray, uuidCgroupArray }: Targets,
  { groups }: FirmwareServices,
): LogDetails {
  return {
    deviceVersion,
    version,
    method: uploadMethod,
    includeUnknown,
    namedCars: uuidCarArray.length,
    groups: uuidCgroupArray.map((uuid) => groups.carGroups.get(uuid)?.name ?? uuid).join(', '),
  };
}

function checked(
  fields: FleetFirmwareFields,
  context: Context<FirmwareServices>,
  removed: readonly string[] = [],
): { row: FirmwareLabel & { targets: string }; cars: StoredCar[]; details: LogDetails } {
  context.caller.need('administerFleet');
  checkMember('deviceVersion', fields.deviceVersion, DEVICE_VERSIONS);
  const label = checkedLabel(fields);
  const { deviceVersion } = label;
  const chosen = chosenTargets(fields);
  const named = new Set(chosen.uuidCarArray);
  const targets = { ...chosen, uuidRemovedCarArray: removed.filter((uuid) => !named.has(uuid)) };
  const cars = carsOf(targets, deviceVersion, context);
  const details = { ...logged(label, targets, context), cars: cars.length };
  return { row: { ...label, targets: JSON.stringify(targets) }, cars, details };
}

/** It is stored as given, so the form's other fields are left out. */
const planIn = (form: Partial<RolloutPlan>): Partial<RolloutPlan> => ({
  stageArray: form.stageArray,
  maxErrorPercent: form.maxErrorPercent,
  soakMinutes: form.soakMinutes,
  returnMinutes: form.returnMinutes,
  parkedOnly: form.parkedOnly,
  windowFrom: form.windowFrom,
  windowTo: form.windowTo,
  timeZone: form.timeZone,
});

async function log(
  tx: Transaction,
  { caller }: Context<FirmwareServices>,
  action: LogAction,
  { fileName: name, sha256 }: StoredFirmware,
  more?: LogDetails,
): Promise<void> {
  const details = { object: 'firmware', name, sha256, ...more };
  await logAction(tx, { action, user: caller.user.uuid, details });
}

export const fleetFirmwareRoutes: Route<FirmwareServices>[] = [
  handle(api.listFleetFirmware, async ({ c }, context) => {
    context.caller.need('administerFleet');
    const paging = readPaging(c);
    const rows = await context.database.read
      .selectFrom('firmwares')
      .selectAll()
      .where('car', 'is', null)
      .where('id', '<', paging.after[0] ?? Number.MAX_SAFE_INTEGER)
      .orderBy('id', 'desc')
      .limit(paging.limit + 1)
      .execute();
    const page = toPage(
      rows,
      paging,
      ({ id }) => [id],
      (row) => present(row, context),
    );
    return { ...page, array: await Promise.all(page.array) };
  }),

  handle(api.getFleetFirmware, async ({ fileName }, context) => {
    context.caller.need('administerFleet');
    return present(await fleetFirmware(context.database.read, fileName), context);
  }),

  handle({ ...api.uploadFleetFirmware, args: nothing }, async (_, context) => {
    context.caller.need('administerFleet');
    const form = await readUpload(api.uploadFleetFirmware.args, context.request);
    const bytes = Buffer.from(await form.file.arrayBuffer());
    return context.database.write(async (tx) => {
      const { row, cars, details } = checked(form, context);
      const firmware = await addFirmware(tx, { ...row, type: 'NOT_SET' }, bytes, cars);
      await drawCars(tx, context, firmware.id, context.caller.user, planIn(form));
      await log(tx, context, 'INSERT', firmware, details);
      return {};
    });
  }),

  handle(api.updateFleetFirmware, (fields, context) =>
    context.database.write(async (tx) => {
      context.caller.need('administerFleet');
      const label = checkedLabel(fields);
      const firmware = await fleetFirmware(tx.db, label.fileName);
      if (context.rollouts.get(firmware.id)?.state === 'CANCELLED')
        throw conflict('ERolloutState', 'A cancelled rollout takes no more cars: upload the file again');
      if (firmware.wasSent && PURPOSE.some((field) => label[field] !== firmware[field]))
        throw conflict(
          'EFirmwareAlreadySent',
          'A car has been sent this file, so what it is for cannot change',
        );
      const removed = fields.restoreRemoved ? [] : targetsOf(firmware).uuidRemovedCarArray;
      const { row, cars } = checked(fields, context, removed);
      await tx.db.updateTable('firmwares').set(row).where('id', '=', firmware.id).execute();
      await sendTo(tx, { ...firmware, ...row }, cars);
      await drawCars(tx, context, firmware.id, context.caller.user);
      const changes = changedDetails(
        logged(firmware, targetsOf(firmware), context),
        logged(row, targetsOf(row), context),
      );
      await log(tx, context, 'UPDATE', firmware, { ...changes, cars: cars.length });
      return {};
    }),
  ),

  handle(api.deleteFleetFirmware, ({ fileName }, context) =>
    context.database.write(async (tx) => {
      context.caller.need('administerFleet');
      const firmware = await fleetFirmware(tx.db, fileName);
      await tx.db.deleteFrom('firmwares').where('id', '=', firmware.id).execute();
      tx.record('firmwareRemoved', { id: firmware.id });
      await log(tx, context, 'DELETE', firmware);
      return {};
    }),
  ),
];
