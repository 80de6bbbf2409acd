import type { Car } from '#api/entities/car';
import type { Action } from '#domain/rights';
import { useT } from '#ui/i18n/useT';
import { useAccess } from './useAccess';

/** Why the user cannot send this to the car's device, as a sentence for a control's `disabledReason`. */
export function useDeviceDenial(car: Car, action: Action): string | undefined {
  const t = useT();
  const { reason } = useAccess(car.rights);
  return car.onlyReports ? t('error.ECommandsUnsupported') : reason(action);
}
