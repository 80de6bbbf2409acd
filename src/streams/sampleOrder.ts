/** A device's clock may be a little ahead. Beyond this, its stamp says nothing about order. */
const FUTURE_TOLERANCE_S = 300;

/** The car's own time, which orders samples. Undefined when it is far ahead. */
export function stampOf(updateAt: number, now: number): number | undefined {
  return updateAt > now + FUTURE_TOLERANCE_S ? undefined : updateAt;
}

/**
 * Whether a sample takes the place of the one held. `heldArrival` is the store's own count when the socket brought
 * that one, or 0 if it was read. `askedAt` is the count when a read began; a live sample has none.
 */
export function replaces(
  heldStamp: number | undefined,
  heldArrival: number,
  stamp: number | undefined,
  askedAt: number | undefined,
): boolean {
  // Stamps are whole seconds, and may be wrong. Where they cannot tell, the order of arrival does.
  const cameLater = heldArrival <= (askedAt ?? Infinity);
  if (heldStamp === undefined || heldStamp === stamp) return cameLater;
  // A server may go on giving one misdated sample as the latest.
  if (stamp === undefined) return askedAt === undefined;
  return stamp > heldStamp;
}
