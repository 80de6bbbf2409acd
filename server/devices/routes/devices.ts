import * as api from '#api/endpoints/devices';
import { RELAY_NAME_MAX_LENGTH } from '#domain/accessLimits';
import { type Identification, PROTOCOL_TRAITS, protocolOf } from '#domain/devices/protocols';
import { oneLine } from '#domain/oneLine';
import type { StoredCar } from '#server/identity/carDirectory';
import { type Context, handle, type Route } from '#server/identity/handle';
import { conflict, invalid, notFound } from '#server/platform/errors';
import { identifierOf, issueKey, issueRelayKey, revokeKey, revokeRelayKey } from '../keys';
import type { DeviceServices } from '../services';

function identificationOf({ devices, options }: DeviceServices, car: StoredCar): Identification {
  const protocol = protocolOf(car.fields);
  const { key } = PROTOCOL_TRAITS[protocol];
  if (options.kind === 'demo') return 'SIMULATED';
  if (devices.pins.has(car.fields.imei)) return 'CERTIFICATE';
  if (protocol === 'TRACCAR' || devices.connections.isRelayed(car)) return 'RELAY';
  return key === 'required' || (key === 'optional' && devices.keys.has(car)) ? 'KEY' : 'IMEI';
}

function carWithKey({ caller }: Context<DeviceServices>, uuid: string): StoredCar {
  caller.need('administerGroup');
  return caller.car(uuid, 'editCar');
}

export const deviceRoutes: Route<DeviceServices>[] = [
  handle(api.getDeviceStatus, async ({ uuidCar }, context) => {
    const { caller, database, devices, hub } = context;
    const car = caller.car(uuidCar, 'seeState');
    const key = await database.read
      .selectFrom('trackerKeys')
      .select('issued')
      .where('car', '=', car.id)
      .executeTakeFirst();
    const refusal = devices.admission.lastRefusalOf(car);
    return {
      protocol: protocolOf(car.fields),
      identification: identificationOf(context, car),
      uuidProfile: devices.profiles.of(car.fields).uuid,
      connectedSince: devices.connections.of(car)?.openedAt ?? devices.holders.elsewhere(car.id)?.since,
      lastMessage: hub.stateOf(car)?.get('online')?.time,
      keyIssued: key?.issued,
      refusal: refusal && { protocol: refusal.protocol, lastSeen: refusal.lastSeen, reason: refusal.reason },
    };
  }),

  handle(api.getDeviceSetup, (_args, { caller, devices, options }) => {
    caller.need('administerGroup');
    const relayArray = caller.may('administerFleet') ? devices.keys.relayNames : [];
    return { ...devices.setup, takesDevices: options.kind === 'real', relayArray };
  }),

  handle(api.issueDeviceKey, ({ uuidCar }, context) =>
    context.database.write(async (tx) => {
      const car = carWithKey(context, uuidCar);
      if (PROTOCOL_TRAITS[protocolOf(car.fields)].key === 'none')
        throw conflict('EDeviceTakesNoKey', "The car's protocol has no place for a key");
      return { identifier: identifierOf(car.fields.imei, await issueKey(tx, car, context.caller.user.uuid)) };
    }),
  ),

  handle(api.revokeDeviceKey, ({ uuidCar }, context) =>
    context.database.write(async (tx) => {
      if (await revokeKey(tx, carWithKey(context, uuidCar), context.caller.user.uuid)) return {};
      throw notFound('EDeviceKeyNotFound', 'The device has no key');
    }),
  ),

  handle(api.issueRelayKey, ({ name }, { database, caller }) =>
    database.write(async (tx) => {
      caller.need('administerFleet');
      if (!oneLine(name) || name.length > RELAY_NAME_MAX_LENGTH)
        throw invalid('EInvalidArgument', `"name" must be 1 to ${RELAY_NAME_MAX_LENGTH} characters`);
      return { key: await issueRelayKey(tx, oneLine(name), caller.user.uuid) };
    }),
  ),

  handle(api.revokeRelayKey, ({ name }, { database, caller }) =>
    database.write(async (tx) => {
      caller.need('administerFleet');
      if (await revokeRelayKey(tx, name, caller.user.uuid)) return {};
      throw notFound('EDeviceKeyNotFound', 'The relay has no key');
    }),
  ),
];
