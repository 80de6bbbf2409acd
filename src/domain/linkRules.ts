import {
  type Action,
  alongPath,
  ATTRIBUTES,
  type CarRights,
  carRights,
  type Denial,
  denialOf,
  effectiveRights,
  type Grant,
  grantOf,
  isSuper,
  type Person,
} from './rights';

/** What may be given on all of several cars: what the giver holds on each, and what the link gives already. */
export function grantableRights(held: readonly (CarRights | undefined)[], before?: Grant): CarRights {
  const given = effectiveRights(before ? [before] : []);
  return carRights((right) => given[right] || held.every((rights) => rights?.[right] ?? true));
}

/** The grant without whatever is beyond `limit`, with all nine rights spelt out. */
export function grantWithin(grant: Grant, limit: CarRights): { access: string; rights: CarRights } {
  const narrowed = alongPath(grant, grantOf(limit));
  return { access: narrowed.access, rights: effectiveRights([narrowed]) };
}

const WITH_EVERY_ATTRIBUTE: Person = {
  type: 'USER',
  attr: { array: ATTRIBUTES.filter((name) => name !== 'SUPER_ADMIN') },
};

/** Everything that a person lacks for an action on a car: the right, the attribute or both. */
export function allDenialsOf(person: Person, action: Action, rights?: CarRights): Denial[] {
  if (isSuper(person)) return [];
  const onCar = denialOf(WITH_EVERY_ATTRIBUTE, action, rights);
  return [onCar?.kind === 'right' ? onCar : undefined, denialOf(person, action)].filter(
    (denial) => denial !== undefined,
  );
}
