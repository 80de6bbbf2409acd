import { type Action, type CarRights, denialOf } from '#domain/rights';
import { useT } from '#ui/i18n/useT';
import { useProfile } from './useProfile';

export interface Access {
  may: (action: Action) => boolean;
  /** The name of the right that the user lacks. */
  missing: (action: Action) => string | undefined;
  /** A sentence for a control's `disabledReason`. */
  reason: (action: Action) => string | undefined;
}

/** What the signed-in user may do, on a car if its `rights` are given. */
export function useAccess(rights?: CarRights): Access {
  const t = useT();
  const profile = useProfile();

  function missing(action: Action): string | undefined {
    const denial = denialOf(profile, action, rights);
    return denial && t(denial.kind === 'right' ? `right.${denial.name}` : `attribute.${denial.name}`);
  }

  return {
    may: (action) => !denialOf(profile, action, rights),
    missing,
    reason(action) {
      const right = missing(action);
      return right && t('access.needs', { right });
    },
  };
}
