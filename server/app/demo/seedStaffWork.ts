/** Drivers with their cars, and service plans with past work, all of the dispatchers' group. */
import { randomUUID } from 'node:crypto';
import type { PlanFields } from '#api/endpoints/service';
import { DAY_S } from '#domain/constants';
import { ENDLESS } from '#domain/drivers/shifts';
import { floorTo } from '#domain/motion/spans';
import { namedCars } from '#server/identity/namedCars';
import { nowSeconds } from '#server/platform/time';
import type { Services } from '../services';
import { CAR_GROUPS, USER_GROUPS } from './groups';
import { seedOnce } from './seedOnce';

const SURNAMES = [
  'Абрамов',
  'Белов',
  'Гусев',
  'Дроздов',
  'Ершов',
  'Зуев',
  'Исаев',
  'Карпов',
  'Лебедев',
  'Мухин',
  'Носов',
  'Осипов',
];
const NAMES = ['Андрей', 'Борис', 'Глеб', 'Игорь', 'Олег', 'Павел', 'Роман'];
const DRIVERS = 24;
const NO_INTERVAL = {
  uuidCarArray: [],
  uuidCgroupArray: [],
  everyKm: 0,
  everyHours: 0,
  everyMonths: 0,
  dueDate: 0,
};

export async function seedStaffWork(services: Services): Promise<void> {
  await seedOnce(services.database, 'demoStaffWork', async ({ db }) => {
    const [owner, now] = [USER_GROUPS.dispatch.uuid, nowSeconds()];
    const daysAgo = (days: number): number => floorTo(DAY_S, now) - days * DAY_S;
    const groups = [CAR_GROUPS.city.uuid, CAR_GROUPS.executive.uuid];
    const members = [...(namedCars(services, { uuidCgroupArray: groups }) ?? [])];
    const cars = members
      .flatMap((uuid) => services.cars.get(uuid) ?? [])
      .sort((a, b) => a.id - b.id)
      .slice(0, 60);

    for (let index = 0; index < DRIVERS; index++) {
      const name = `${SURNAMES[index % SURNAMES.length]} ${NAMES[index % NAMES.length]}`;
      const fields = {
        name,
        phone: `+7 900 555-01-${10 + index}`,
        licence: `77 00 ${100_200 + index}`,
        key: (0x1a_2b00 + index).toString(16).toUpperCase(),
      };
      const { insertId } = await db
        .insertInto('drivers')
        .values({ ...fields, uuid: randomUUID(), owner, keySince: now })
        .executeTakeFirstOrThrow();
      // The last four took over from the first four, three days ago.
      const [isRelief, car] = [index >= DRIVERS - 4, cars[index % (DRIVERS - 4)]];
      const period = { start: daysAgo(isRelief ? 3 : 90), stop: index < 4 ? daysAgo(3) : ENDLESS };
      if (car)
        await db
          .insertInto('assignments')
          .values({ uuid: randomUUID(), driver: Number(insertId), car: car.id, ...period, isByKey: 0 })
          .execute();
    }

    const some = (count: number): string[] => cars.slice(-count).map(({ uuid }) => uuid);
    // In a large demo most cars have no past, so nothing could come due for them.
    const oiled =
      members.length > cars.length ? { uuidCarArray: some(cars.length) } : { uuidCgroupArray: groups };
    const plans: [plan: PlanFields, cost: number][] = [
      [{ ...NO_INTERVAL, name: 'Замена масла', ...oiled, everyKm: 10_000, everyMonths: 12 }, 7400],
      [{ ...NO_INTERVAL, name: 'Воздушный фильтр', uuidCarArray: some(5), everyHours: 250 }, 1800],
      [{ ...NO_INTERVAL, name: 'ОСАГО', uuidCarArray: some(2), dueDate: daysAgo(-9) }, 0],
    ];
    for (const [fields, cost] of plans) {
      const uuid = randomUUID();
      await db
        .insertInto('servicePlans')
        .values({ uuid, owner, fields: JSON.stringify(fields), created: daysAgo(30) })
        .execute();
      const named = namedCars(services, fields);
      const records = cars.flatMap((car, at) => {
        const age = 10 + ((at * 73) % 372);
        const odometer =
          Number(services.telemetry.states.sampleOf(car.id, 'mileage')?.value) - age * (22 + (at % 4) * 4);
        return cost && named?.has(car.uuid)
          ? {
              uuid: randomUUID(),
              owner,
              plan: uuid,
              planName: fields.name,
              car: car.id,
              date: daysAgo(age),
              odometer: odometer > 0 ? Math.round(odometer) : null,
              nextDate: 0,
              cost: cost + (at % 5) * 150,
              comment: '',
              userName: USER_GROUPS.workshop.name,
            }
          : [];
      });
      if (records.length > 0) await db.insertInto('serviceRecords').values(records).execute();
    }
  });
}
