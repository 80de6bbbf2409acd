import { randomUUID } from 'node:crypto';
import { URI } from 'otpauth';
import { CAR_GROUPS, GRANTS, USER_GROUPS } from '#server/app/demo/groups';
import { drawCars } from '#server/features/firmware/drawCars';
import { addFirmware } from '#server/features/firmware/firmwareStore';
import { addReports, readReport } from '#server/features/diagnostics/reportStore';
import { removeSecondFactor } from '#server/identity/secondFactors';
import { addEvent } from '#server/telemetry/eventStore';
import { circleArea, newCarFields } from '../server/fixtures';
import { now } from '../server/helpers';
import { GROUP_CAR_GROUPS, GROUP_CARS, link, MEMBERS, newTeam, ok, USER_CARS } from '../server/people';
import type { RawClient, TestServer } from '../support/server';

export type Account = Awaited<ReturnType<TestServer['signIn']>>;
export type Kind = 'car' | 'user' | 'userGroup' | 'carGroup' | 'area';
export type Scene = ReturnType<Awaited<ReturnType<typeof setStage>>['sceneFor']>;

/** Is in the name of everything that no demo account but the administrator can reach. */
const SECRET = 'Засекречено';

/** Takes a driving car away from everyone, and adds a team of strangers. */
export async function setStage(server: TestServer, admin: Account) {
  const { database, users, links, cars, sessions, secondFactors } = server.services;
  const [shared, hidden] = [server.cars[0]!, server.cars[1]!];
  await database.write(async (tx) => {
    for (const kind of ['userCars', 'userGroupCars', 'carGroupCars'] as const)
      for (const holder of links.holders(kind)) await links.remove(tx, kind, holder, hidden.uuid);
  });
  await ok(admin.put('/cars', { ...hidden, name: SECRET }));
  const strangers = await newTeam(server, admin);
  await ok(admin.put('/ugroups', { uuid: strangers.group, name: SECRET }));
  await ok(admin.post(GROUP_CARS, link(strangers.group, hidden.uuid, 'READ state point coords')));
  const { passwordHash } = (await users.passwordOf(admin.uuid))!;
  const manager = users.withLogin('manager@sky.test')!.uuid;
  const secrets = [SECRET, hidden.uuid, hidden.vin, hidden.imei, strangers.group, strangers.member];
  let serial = 0;

  /** Hands out real things to name in a call: within the account's reach, except for those of the given kinds. */
  function sceneFor(account: Account, ...kinds: Kind[]) {
    const beyond = new Set(kinds);
    const named = new Set<Kind>();
    const isBeyond = (kind: Kind) => named.add(kind) && beyond.has(kind);
    const me = users.get(account.uuid)!;
    const groupFor = (kind: Kind) => (isBeyond(kind) ? strangers.group : me.ugroup);
    const nameFor = (kind: Kind) => (isBeyond(kind) ? SECRET : 'Своё');
    const create = async (client: RawClient, path: string, body: object): Promise<string> =>
      (await ok(client.post(path, body))).uuid;
    const car = () => (isBeyond('car') ? hidden : shared);

    return {
      named,
      beyond,
      nameFor,
      admin,
      account,
      me,
      refresh: account.refresh,
      period: { start: now() - 86_400, stop: now() },
      next: () => ++serial,
      /** It drives. Every demo account has it, with the rights that the account has on all of its cars. */
      car,
      userGroup: () => groupFor('userGroup'),

      /** A new car with the same rights. */
      async spareCar() {
        const fields = { ...newCarFields(), name: nameFor('car') };
        const target = await create(admin, '/cars', fields);
        const grants = [
          ['carGroupCars', CAR_GROUPS.city.uuid, GRANTS.everything],
          ['userGroupCars', USER_GROUPS.audit.uuid, GRANTS.observe],
          ['userCars', manager, GRANTS.manage],
        ] as const;
        await database.write(async (tx) => {
          for (const [kind, holder, grant] of isBeyond('car') ? [] : grants)
            await links.put(tx, kind, [{ holder, target, grant }]);
        });
        return { ...fields, uuid: target };
      },

      /** A new colleague with no attributes. */
      user() {
        const person = { email: `${randomUUID()}@sky.test`, phone: '', type: 'USER', attr: { array: [] } };
        const place = { lastName: nameFor('user'), ugroup: groupFor('user') };
        return database.write((tx) => users.add(tx, { ...me, ...person, ...place }, passwordHash));
      },

      /** A new car group, which the user group owns and, unless told otherwise, is linked to. */
      async carGroup({ isLinked = true } = {}) {
        const ugroup = groupFor('carGroup');
        const uuid = await create(admin, '/cgroups', { name: `${nameFor('carGroup')} ${++serial}`, ugroup });
        if (isLinked) await ok(admin.post(GROUP_CAR_GROUPS, link(ugroup, uuid, 'READ')));
        return uuid;
      },

      area: () =>
        create(isBeyond('area') ? strangers.boss : account, '/areas', {
          ...circleArea,
          name: nameFor('area'),
        }),

      /** The uuid of a new driver of the user group. */
      async driver() {
        const row = { uuid: randomUUID(), owner: groupFor('userGroup') || me.uuid, keySince: 0 };
        const fields = { name: `${nameFor('userGroup')} ${++serial}`, key: '', phone: '', licence: '' };
        await database.write(({ db }) =>
          db
            .insertInto('drivers')
            .values({ ...row, ...fields })
            .execute(),
        );
        return row.uuid;
      },

      /** The uuid of the user group's new plan for the car. */
      async servicePlan() {
        const name = `${nameFor('userGroup')} ${nameFor('car')} ${++serial}`;
        const uuid = await create(admin, '/service/plans', {
          name,
          everyKm: 10_000,
          uuidCarArray: [car().uuid],
        });
        // A group's plan for a car that it has lost is still the group's to see.
        const owner = isBeyond('car') ? strangers.group : groupFor('userGroup') || me.uuid;
        await database.write(({ db }) =>
          db.updateTable('servicePlans').set({ owner }).where('uuid', '=', uuid).execute(),
        );
        return uuid;
      },

      /** The uuid of a new alert of the car. */
      async alert() {
        const event = { car: cars.get(car().uuid)!, date: now(), position: undefined };
        return String(await database.write((tx) => addEvent(tx, { ...event, type: 'alarm_triggered' })));
      },

      /** The key of a link to a new car. */
      async shareKey() {
        const uuidCar = await create(admin, '/cars', newCarFields());
        return new URL((await ok(admin.post('/shares', { uuidCar }))).url).hash.slice(1);
      },

      /** Another session of the account. */
      session: async () => (await database.write((tx) => sessions.open(tx, me.uuid, 'password'))).id,

      /** Gives the account a new second factor, and returns a code that it takes. */
      async secondFactor({ isOn }: { isOn: boolean }) {
        await database.write((tx) => removeSecondFactor(tx, me.uuid));
        const code = URI.parse(
          await database.write((tx) => secondFactors.begin(tx, me.uuid, me.email)),
        ).generate();
        return isOn ? (await database.write((tx) => secondFactors.confirm(tx, me.uuid, code)))?.[0] : code;
      },

      /** The name of a new firmware file on its way to the car: the car's own, or a multi-car one. */
      async firmware({ isMultiCar = false } = {}) {
        const target = cars.get(car().uuid)!;
        const chosen = { uploadMethod: 'SELECTED_CARS', uuidCarArray: [target.uuid], uuidCgroupArray: [] };
        const owner = isMultiCar ? { targets: JSON.stringify(chosen) } : { car: target.id, targets: '' };
        const fileName = `${nameFor('car')} ${++serial}.bin`;
        const label = { fileName, type: 'NOT_SET', deviceVersion: 'SDM_3_0', module: '', version: '' };
        await database.write((tx) => addFirmware(tx, { ...label, ...owner }, Buffer.from([1]), [target]));
        return fileName;
      },

      /** The name of a new multi-car firmware with a rollout, and with an earlier file that has gone out. */
      rollout: () =>
        database.write(async (tx) => {
          const label = { type: 'NOT_SET', deviceVersion: 'SDM_1_2', module: '7', version: '', targets: '' };
          const add = () =>
            addFirmware(tx, { ...label, fileName: `${++serial}.bin` }, Buffer.from(`${serial}`), [
              cars.get(shared.uuid)!,
            ]);
          await tx.db
            .updateTable('firmwareDeliveries')
            .set({ status: 'LOADED' })
            .where('firmware', '=', (await add()).id)
            .execute();
          const { id, fileName } = await add();
          await drawCars(tx, server.services, id, undefined);
          return fileName;
        }),
      /** The name of a new, old ECU report of the car. */
      async report() {
        const { imei, uuid } = car();
        const { ecus } = (await readReport(database, cars.get(uuid)!))!;
        const time = 1_600_000_000 + ++serial;
        await database.write((tx) => addReports(tx, cars, [{ imei, time, ecus }]));
        return new Date(time * 1000).toISOString().replace(/[-:]|\.\d+/g, '');
      },
    };
  }

  return { sceneFor, secrets };
}

/** For each kind of link, two ends that are not linked yet. */
export const LINK_ENDS: Record<string, (scene: Scene) => Promise<[string, string]>> = {
  [USER_CARS]: async (scene) => [(await scene.user()).uuid, scene.car().uuid],
  [MEMBERS]: async (scene) => [await scene.carGroup({ isLinked: false }), scene.car().uuid],
  [GROUP_CAR_GROUPS]: async (scene) => [scene.userGroup(), await scene.carGroup({ isLinked: false })],
  async [GROUP_CARS](scene) {
    const ends: [string, string] = [scene.userGroup(), (await scene.spareCar()).uuid];
    // The viewer's group has such a link from the start.
    await scene.admin.delete(`${GROUP_CARS}?uuid_holder=${ends[0]}&uuid_target=${ends[1]}`);
    return ends;
  },
};
