import { DAY_S } from '../constants';

export const EXPIRY_WARNING_DAYS = 30;

export type Validity = 'valid' | 'expiring' | 'expired' | 'notYetValid' | 'unknown';

/** A platform that keeps no dates sends zeros. */
export function validityOf(
  { startDate, endDate }: { startDate: number; endDate: number },
  now: number,
): Validity {
  if (endDate === 0) return 'unknown';
  if (now > endDate) return 'expired';
  if (now < startDate) return 'notYetValid';
  return endDate - now <= EXPIRY_WARNING_DAYS * DAY_S ? 'expiring' : 'valid';
}
