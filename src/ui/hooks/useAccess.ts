import { allDenialsOf } from '#domain/linkRules';
import { type Action, type CarRights, type Denial, denialOf } from '#domain/rights';
import { type Translate, useT } from '#ui/i18n/useT';
import { useProfile } from './useProfile';

export interface Access {
  may: (action: Action) => boolean;
  /** All that the user lacks for it, in words, as for a control's `disabledReason`. */
  reason: (action: Action) => string | undefined;
}

export function denialText({ kind, name }: Denial, t: Translate): string {
  return t(`rights.needs.${kind}`, { name: t(kind === 'right' ? `right.${name}` : `attribute.${name}`) });
}

/** What the signed-in user may do, on a car if its `rights` are given. */
export function useAccess(rights?: CarRights): Access {
  const t = useT();
  const profile = useProfile();
  return {
    may: (action) => !denialOf(profile, action, rights),
    reason: (action) =>
      allDenialsOf(profile, action, rights)
        .map((denial) => denialText(denial, t))
        .join('. ') || undefined,
  };
}
