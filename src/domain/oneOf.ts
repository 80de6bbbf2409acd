/** Narrows a value from outside to a member of a known list. */
export function isOneOf<const T>(members: readonly T[], value: unknown): value is T {
  return members.some((member) => member === value);
}
