import { CAR_RIGHTS, type CarRights } from './rights';

const known = new Map<number, CarRights>();

/** Equal rights are one object, which saves memory and lets a change be told by identity. */
export function sharedRights(rights: CarRights): CarRights {
  const bits = CAR_RIGHTS.reduce((sum, right) => 2 * sum + Number(rights[right]), 0);
  const shared = known.get(bits);
  if (!shared) known.set(bits, rights);
  return shared ?? rights;
}
