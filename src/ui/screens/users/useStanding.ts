import type { User } from '#api/entities/user';
import { holdsAllOf } from '#domain/rights';
import { useProfile } from '#ui/hooks/useProfile';
import { useT } from '#ui/i18n/useT';

interface Standing {
  isOwn: boolean;
  /** Why the signed-in user may change nothing of this user. */
  outranked: string | undefined;
}

export function useStanding(user: User): Standing {
  const t = useT();
  const profile = useProfile();
  const isOwn = profile.uuid === user.uuid;
  return { isOwn, outranked: isOwn || holdsAllOf(profile, user) ? undefined : t('error.EUserOutranks') };
}
