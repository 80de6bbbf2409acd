import { Command } from 'commander';
import { RELAY_NAME_MAX_LENGTH } from '#domain/accessLimits';
import { PROTOCOL_TRAITS, protocolOf } from '#domain/devices/protocols';
import { withoutSeparators } from '#domain/identifiers';
import { oneLine } from '#domain/oneLine';
import { CarStore } from '#server/cars/carStore';
import {
  identifierOf,
  issueKey,
  issueRelayKey,
  listKeys,
  revokeKey,
  revokeRelayKey,
} from '#server/devices/keys';
import type { StoredCar } from '#server/identity/carDirectory';
import type { Transaction } from '#server/platform/db/database';
import type { DataPlace } from '#server/platform/options';
import { StartupError } from '#server/platform/problems';
import { OSMAND_PATH } from '#server/protocols/osmand/osmAndRoute';
import { TRACCAR_PATH } from '#server/protocols/traccar/route';
import { dataCommand, withData } from './dataCommand';
import { print } from './print';
import { nonEmpty } from './values';

function changeKey<Result>(
  place: DataPlace,
  imei: string,
  change: (tx: Transaction, car: StoredCar) => Promise<Result>,
): Promise<Result> {
  return withData(place, async (database) => {
    const car = (await CarStore.load(database)).withImei(imei);
    // What was typed is not repeated, because it may be an identifier with its key.
    if (!car) throw new StartupError('No car has this IMEI. Add the car in the console first.');
    return database.write((tx) => change(tx, car));
  });
}

function issueKeyIfTaken(tx: Transaction, car: StoredCar): Promise<string> {
  const protocol = protocolOf(car.fields);
  if (PROTOCOL_TRAITS[protocol].key === 'none')
    throw new StartupError(`The car's protocol, ${protocol}, has no place for a key.`);
  return issueKey(tx, car);
}

const dayOf = (time: number): string => new Date(time * 1000).toISOString().slice(0, 10);

interface KeyFlags extends DataPlace {
  relay?: string;
}

const keyCommandNamed = (name: string): Command =>
  dataCommand(name)
    .argument('[imei]', "as in the car's card", withoutSeparators)
    .option('--relay <name>', 'for a Traccar server that forwards positions, in place of an IMEI', nonEmpty);

function checkOneNamed(imei: string | undefined, { relay }: KeyFlags): void {
  if ((imei === undefined) === (relay === undefined))
    throw new StartupError('Give either an IMEI or --relay NAME.');
}

export function keyCommand(): Command {
  const issue = keyCommandNamed('issue')
    .description("make a device's or a relay's key, in place of any that it had")
    .action(async (imei: string | undefined, flags: KeyFlags) => {
      const { relay = '' } = flags;
      checkOneNamed(imei, flags);
      if (imei === undefined) {
        if (oneLine(relay) !== relay || relay.length > RELAY_NAME_MAX_LENGTH)
          throw new StartupError(
            `A relay's name is one line of up to ${RELAY_NAME_MAX_LENGTH} characters, with no spaces around it.`,
          );
        print(
          `Relay key: ${await withData(flags, (database) => database.write((tx) => issueRelayKey(tx, relay)))}`,
        );
        print(
          `Forward JSON to the console's address with ${TRACCAR_PATH} after it, with "Authorization: Bearer KEY"`,
        );
      } else {
        print(`Device identifier: ${identifierOf(imei, await changeKey(flags, imei, issueKeyIfTaken))}`);
        print(`Server URL: the console's address with ${OSMAND_PATH} after it`);
      }
      print(
        `The key is shown only now. Any earlier key of this ${imei ? 'device' : 'relay'} has stopped working.`,
      );
    });
  const revoke = keyCommandNamed('revoke')
    .description("stop taking a device's or a relay's positions")
    .action(async (imei: string | undefined, flags: KeyFlags) => {
      const { relay = '' } = flags;
      checkOneNamed(imei, flags);
      const wasThere = await (imei === undefined
        ? withData(flags, (database) => database.write((tx) => revokeRelayKey(tx, relay)))
        : changeKey(flags, imei, revokeKey));
      if (!wasThere) throw new StartupError(`The ${imei ? `device ${imei}` : `relay ${relay}`} has no key.`);
      print(`Revoked the key of ${imei ?? relay}.`);
    });
  const list = dataCommand('list')
    .description('list the devices that have a key')
    .action(async (flags: DataPlace) => {
      const keys = await withData(flags, listKeys);
      const relays = await withData(flags, ({ read }) =>
        read.selectFrom('relayKeys').selectAll().orderBy('name').execute(),
      );
      if (keys.length === 0) print('No device has a key.');
      for (const { name, issued } of relays) print(`relay ${name}  issued ${dayOf(issued)}`);
      for (const { imei, vin, issued } of keys) print(`${imei}  ${vin}  issued ${dayOf(issued)}`);
    });
  return new Command('key')
    .description('issue and revoke the keys of trackers; the server may be running')
    .addCommand(issue)
    .addCommand(revoke)
    .addCommand(list);
}
