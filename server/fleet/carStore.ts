import { randomUUID } from 'node:crypto';
import type { CarFields } from '#api/entities/car';
import { chunksOf } from '../db/chunks';
import type { Database, Transaction } from '../db/database';
import { nowSeconds } from '../support/time';

/** Never changed in place: an edit stores a new object, so what is derived from one can be cached by it. */
export interface StoredCar {
  /** Orders the list, and stands for the car in large tables. It is never on the wire, and never reused. */
  readonly id: number;
  readonly uuid: string;
  readonly created: number;
  readonly fields: Readonly<Omit<CarFields, 'photo'>>;
}

/** Cars are mirrored in memory, apart from their photos. */
export class CarStore {
  private readonly byUuid = new Map<string, StoredCar>();
  private readonly byImei = new Map<string, StoredCar>();

  private constructor(private readonly database: Database) {}

  static async load(database: Database): Promise<CarStore> {
    const store = new CarStore(database);
    const rows = await database.read
      .selectFrom('cars')
      .select(['id', 'uuid', 'created', 'fields'])
      .orderBy('id')
      .execute();
    for (const { id, uuid, created, fields } of rows)
      store.mirror({ id, uuid, created, fields: JSON.parse(fields) });
    return store;
  }

  /** In the order of their ids. */
  all(): Iterable<StoredCar> {
    return this.byUuid.values();
  }

  get(uuid: string): StoredCar | undefined {
    return this.byUuid.get(uuid);
  }

  withImei(imei: string): StoredCar | undefined {
    return this.byImei.get(imei);
  }

  async photoOf({ id }: StoredCar): Promise<string> {
    const row = await this.database.read
      .selectFrom('cars')
      .select('photo')
      .where('id', '=', id)
      .executeTakeFirst();
    return row?.photo ?? '';
  }

  /** A VIN or an IMEI that is already taken fails the transaction. */
  async add(tx: Transaction, cars: readonly CarFields[]): Promise<StoredCar[]> {
    const created = nowSeconds();
    const added: StoredCar[] = [];
    for (const chunk of chunksOf(cars)) {
      const drafts = chunk.map(({ photo, ...fields }) => ({ uuid: randomUUID(), photo, fields }));
      const rows = drafts.map(({ uuid, photo, fields }) => {
        return { uuid, vin: fields.vin, imei: fields.imei, fields: JSON.stringify(fields), photo, created };
      });
      const { insertId } = await tx.db.insertInto('cars').values(rows).executeTakeFirstOrThrow();
      // The rows of one statement get consecutive ids, of which SQLite reports the last.
      const firstId = Number(insertId) - drafts.length + 1;
      added.push(
        ...drafts.map(({ uuid, fields }, index) => ({ id: firstId + index, uuid, created, fields })),
      );
    }
    tx.afterCommit(() => added.forEach((car) => this.mirror(car)));
    return added;
  }

  private mirror(car: StoredCar): void {
    this.byUuid.set(car.uuid, car);
    this.byImei.set(car.fields.imei, car);
  }
}
