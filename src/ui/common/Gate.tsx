import type { ReactNode } from 'react';
import type { Action, CarRights } from '#domain/rights';
import { useAccess } from '#ui/hooks/useAccess';
import { StateView } from '#ui/kit/StateView';

interface Props {
  needs: readonly Action[];
  rights?: CarRights;
  /** A way on, for the user who lacks the right. */
  action?: ReactNode;
  children: ReactNode;
}

/** Shows its content, or names the right that the user lacks for it. */
export function Gate({ needs, rights, action, children }: Props): ReactNode {
  const reason = needs.map(useAccess(rights).reason).find(Boolean);
  return reason ? <StateView kind="forbidden" reason={reason} action={action} /> : children;
}
