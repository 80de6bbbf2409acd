import type { User } from '#api/entities/user';
import { ACCESS_LEVELS, CAR_RIGHTS, carRights, type Grant } from '#domain/rights';
import { chunksOf } from '../db/chunks';
import type { Database, Transaction } from '../db/database';
import type { Schema } from '../db/schema';

/** Each kind is a table, named for its holder and its target. */
const LINK_KINDS = ['userCars', 'userGroupCars', 'userGroupCarGroups', 'carGroupCars'] as const;
type LinkKind = (typeof LINK_KINDS)[number];

export interface Link {
  holder: string;
  target: string;
  grant: Grant;
}

/** A path through a car group gives only what both of its links give, so that no link can widen another. */
function alongPath(first: Grant, second: Grant): Grant {
  const levels = ACCESS_LEVELS.filter((level) => level === first.access || level === second.access);
  return {
    access: levels.includes('BLOCKED') ? 'BLOCKED' : (levels[0] ?? 'NONE'),
    rights: carRights((right) => first.rights[right] === true && second.rights[right] === true),
  };
}

/** Links are mirrored in memory, so rights are worked out afresh for each call and point with a few look-ups. */
export class LinkStore {
  /** By kind, holder and target. */
  private readonly grants: Record<LinkKind, Map<string, Map<string, Grant>>> = {
    userCars: new Map(),
    userGroupCars: new Map(),
    userGroupCarGroups: new Map(),
    carGroupCars: new Map(),
  };
  /** There are few different grants and very many links, so equal ones share an object. */
  private readonly distinctGrants = new Map<string, Grant>();

  static async load(database: Database): Promise<LinkStore> {
    const store = new LinkStore();
    for (const kind of LINK_KINDS) {
      for (const row of await database.read.selectFrom(kind).selectAll().execute()) store.mirror(kind, row);
    }
    return store;
  }

  /** What each path from the user to the car gives: direct, by user group, and by car group. */
  grantsOn(user: User, car: string): Grant[] {
    const { userCars, userGroupCars, userGroupCarGroups, carGroupCars } = this.grants;
    const found = [userCars.get(user.uuid)?.get(car), userGroupCars.get(user.ugroup)?.get(car)];
    for (const [carGroup, grant] of userGroupCarGroups.get(user.ugroup) ?? []) {
      const membership = carGroupCars.get(carGroup)?.get(car);
      if (membership) found.push(alongPath(grant, membership));
    }
    return found.filter((grant) => grant !== undefined);
  }

  /** Adds the links, or replaces what existing ones give. */
  async put(tx: Transaction, kind: LinkKind, links: readonly Link[]): Promise<void> {
    const rows = links.map(({ holder, target, grant }) => {
      const rights = CAR_RIGHTS.filter((right) => grant.rights[right]).join(' ');
      return { holder, target, access: grant.access, rights };
    });
    for (const chunk of chunksOf(rows)) {
      await tx.db
        .insertInto(kind)
        .values(chunk)
        .onConflict((existing) =>
          existing.doUpdateSet((row) => ({
            access: row.ref('excluded.access'),
            rights: row.ref('excluded.rights'),
          })),
        )
        .execute();
    }
    tx.afterCommit(() => rows.forEach((row) => this.mirror(kind, row)));
  }

  private mirror(kind: LinkKind, { holder, target, access, rights }: Schema[LinkKind]): void {
    const key = `${access} ${rights}`;
    const grant = this.distinctGrants.get(key) ?? {
      access,
      rights: carRights((right) => rights.split(' ').includes(right)),
    };
    this.distinctGrants.set(key, grant);
    const targets = this.grants[kind].get(holder) ?? new Map<string, Grant>();
    this.grants[kind].set(holder, targets.set(target, grant));
  }
}
