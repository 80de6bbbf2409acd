import { createContext, type ReactNode, use, useSyncExternalStore } from 'react';
import { MARKS, REASONS, STATUS_MASKS } from '#domain/fleet/marks';
import { useT } from '#ui/i18n/useT';
import { Badge } from '#ui/kit/Badge';
import styles from './Cars.module.css';
import { REASON_ICONS } from './reasonIcons';
import type { LiveTests } from './useFleetScope';
import { useFleetWatch } from './useFleetWatch';

export const MarksContext = createContext<LiveTests['marksOf']>(() => 0);

/** Why a car needs attention: icons, or badges with the words. */
export function Reasons({ slot, inWords }: { slot: number; inWords?: boolean }): ReactNode {
  const t = useT();
  const marksOf = use(MarksContext);
  const { subscribe } = useFleetWatch();
  const marks = useSyncExternalStore(subscribe, () => marksOf(slot) & STATUS_MASKS.attention);
  if (!marks) return null;
  return (
    <span className={inWords ? styles.badges : styles.reasons}>
      {REASONS.filter((reason) => marks & MARKS[reason]).map((reason) => {
        const Icon = REASON_ICONS[reason];
        const text = t(`fleet.status.${reason}`);
        return inWords ? (
          <Badge key={reason} tone={reason === 'alarm' ? 'danger' : 'warning'} icon={Icon}>
            {text}
          </Badge>
        ) : (
          <span key={reason} role="img" aria-label={text} title={text} data-reason={reason}>
            <Icon size={15} />
          </span>
        );
      })}
    </span>
  );
}
