import { randomUUID } from 'node:crypto';
import type { Database, Transaction } from '#server/platform/db/database';
import { readWhole } from '#server/platform/db/readWhole';

export interface StoredAreaLink {
  readonly id: number;
  readonly uuid: string;
  /** The uuids of the two ends. */
  readonly car: string;
  readonly area: string;
  readonly onEnter: boolean;
  readonly onExit: boolean;
}

declare module '#server/platform/db/changes' {
  interface Topics {
    areaLinkSaved: StoredAreaLink;
    areaLinkRemoved: { uuid: string };
  }
}

const NO_LINKS: readonly StoredAreaLink[] = [];

/** Which cars are watched in which areas, mirrored in memory. */
export class AreaLinkStore {
  /** It grows with each change. */
  revision = 0;
  private readonly byUuid = new Map<string, StoredAreaLink>();
  private readonly byCar = new Map<string, readonly StoredAreaLink[]>();

  static async load(database: Database): Promise<AreaLinkStore> {
    const store = new AreaLinkStore();
    for await (const rows of readWhole(database.read, 'areaLinks', [
      'id',
      'uuid',
      'car',
      'area',
      'onEnter',
      'onExit',
    ]))
      for (const row of rows) store.mirror({ ...row, onEnter: row.onEnter === 1, onExit: row.onExit === 1 });
    const { changes } = database;
    changes.on('areaLinkSaved', (link) => store.mirror(link));
    changes.on('areaLinkRemoved', ({ uuid }) => store.forget([store.get(uuid) ?? []].flat()));
    changes.on('carRemoved', ({ uuid }) => store.forget(store.ofCar(uuid)));
    changes.on('areaRemoved', ({ uuid }) =>
      store.forget([...store.all()].filter(({ area }) => area === uuid)),
    );
    return store;
  }

  /** In the order of their ids, as are those of one car. */
  all(): Iterable<StoredAreaLink> {
    return this.byUuid.values();
  }

  ofCar(car: string): readonly StoredAreaLink[] {
    return this.byCar.get(car) ?? NO_LINKS;
  }

  get(uuid: string): StoredAreaLink | undefined {
    return this.byUuid.get(uuid);
  }

  /** Returns the new link's uuid. */
  async add(tx: Transaction, fields: Omit<StoredAreaLink, 'id' | 'uuid'>): Promise<string> {
    const link = { ...fields, uuid: randomUUID() };
    const { insertId } = await tx.db
      .insertInto('areaLinks')
      .values({ ...link, onEnter: Number(link.onEnter), onExit: Number(link.onExit) })
      .executeTakeFirstOrThrow();
    tx.record('areaLinkSaved', { ...link, id: Number(insertId) });
    return link.uuid;
  }

  async remove(tx: Transaction, { id, uuid }: StoredAreaLink): Promise<void> {
    await tx.db.deleteFrom('areaLinks').where('id', '=', id).execute();
    tx.record('areaLinkRemoved', { uuid });
  }

  private mirror(link: StoredAreaLink): void {
    this.revision += 1;
    this.byUuid.set(link.uuid, link);
    this.byCar.set(link.car, [...this.ofCar(link.car), link]);
  }

  private forget(links: readonly StoredAreaLink[]): void {
    this.revision += 1;
    for (const link of links) {
      this.byUuid.delete(link.uuid);
      const rest = this.ofCar(link.car).filter((other) => other !== link);
      if (rest.length > 0) this.byCar.set(link.car, rest);
      else this.byCar.delete(link.car);
    }
  }
}
