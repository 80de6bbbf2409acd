import type { Generated } from 'kysely';
import type { Position } from '#domain/geo/position';
import { areaFinder } from '#domain/places/areaNames';
import { randomUUID } from 'node:crypto';
import type { AreaFields } from '#api/entities/area';
import { foldForSearch } from '#domain/carSearch';
import type { Database, Transaction } from '#server/platform/db/database';

/** Never changed in place: an edit stores a new object, so what is derived from one can be cached by it. */
export interface StoredArea {
  readonly id: number;
  readonly uuid: string;
  /** The uuid of a user group, or of a user who is in none. */
  readonly owner: string;
  readonly fields: Readonly<AreaFields>;
  readonly searchText: string;
}

declare module '#server/platform/db/schema' {
  interface Schema {
    /** `fields` is JSON of `AreaFields`. */
    areas: { id: Generated<number>; uuid: string; owner: string; fields: string };
  }
}

declare module '#server/platform/db/changes' {
  interface Topics {
    areaSaved: Omit<StoredArea, 'searchText'>;
    areaRemoved: { uuid: string };
  }
}

/** Areas are mirrored in memory, because every position of a linked car is tested against them. */
export class AreaStore {
  /** It grows with each change. */
  revision = 0;
  private readonly byUuid = new Map<string, StoredArea>();
  private find: ReturnType<typeof areaFinder<AreaFields & { area: StoredArea }>> | undefined;

  static async load(database: Database): Promise<AreaStore> {
    const store = new AreaStore();
    for (const row of await database.read.selectFrom('areas').selectAll().orderBy('id').execute())
      store.mirror({ ...row, fields: JSON.parse(row.fields) });
    database.changes.on('areaSaved', (area) => store.mirror(area));
    database.changes.on('areaRemoved', ({ uuid }) => {
      store.byUuid.delete(uuid);
      store.find = undefined;
      store.revision += 1;
    });
    return store;
  }

  /** In the order of their ids. */
  all(): Iterable<StoredArea> {
    return this.byUuid.values();
  }

  get(uuid: string): StoredArea | undefined {
    return this.byUuid.get(uuid);
  }

  /** The smallest wanted one. */
  holding(position: Position, isWanted: (area: StoredArea) => boolean): StoredArea | undefined {
    this.find ??= areaFinder([...this.all()].map((area) => ({ ...area.fields, area })));
    return this.find(position, ({ area }) => isWanted(area))?.area;
  }

  /** Returns the new area's uuid. */
  async add(tx: Transaction, owner: string, fields: AreaFields): Promise<string> {
    const uuid = randomUUID();
    const { insertId } = await tx.db
      .insertInto('areas')
      .values({ uuid, owner, fields: JSON.stringify(fields) })
      .executeTakeFirstOrThrow();
    tx.record('areaSaved', { id: Number(insertId), uuid, owner, fields });
    return uuid;
  }

  async replace(tx: Transaction, area: StoredArea, fields: AreaFields): Promise<void> {
    await tx.db
      .updateTable('areas')
      .set({ fields: JSON.stringify(fields) })
      .where('id', '=', area.id)
      .execute();
    tx.record('areaSaved', { id: area.id, uuid: area.uuid, owner: area.owner, fields });
  }

  async remove(tx: Transaction, area: StoredArea): Promise<void> {
    await tx.db.deleteFrom('areas').where('id', '=', area.id).execute();
    tx.record('areaRemoved', { uuid: area.uuid });
  }

  private mirror(area: Omit<StoredArea, 'searchText'>): void {
    const searchText = [area.fields.name, area.fields.description].map(foldForSearch).join('\n');
    this.byUuid.set(area.uuid, { ...area, searchText });
    this.find = undefined;
    this.revision += 1;
  }
}
