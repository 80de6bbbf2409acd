import type { Principal } from '#server/identity/caller';
import type { Context } from '#server/identity/handle';
import { notFound } from '#server/platform/errors';
import type { StoredArea } from './areaStore';
import type { PlaceServices } from './services';

export function ownerFor({ user }: Principal): string {
  return user.ugroup || user.uuid;
}

/** An area is its owner's: a user group's, or that of a user who is in none. */
export function ownsArea(caller: Principal, owner: string | null): boolean {
  return owner === caller.user.ugroup || owner === caller.user.uuid || caller.may('administerFleet');
}

export const mayUseArea = (caller: Principal, { owner }: StoredArea): boolean => ownsArea(caller, owner);

/** Another group's area is answered like one that does not exist. */
export function usableArea({ areas, caller }: Context<PlaceServices>, uuid: string): StoredArea {
  const area = areas.get(uuid);
  if (!area || !mayUseArea(caller, area)) throw notFound('EAreaNotFound', 'There is no such area');
  return area;
}
