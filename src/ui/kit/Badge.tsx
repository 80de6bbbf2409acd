import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './Badge.module.css';
import { toneClass, type Tone } from './tone';

type Props = { tone?: Tone; icon?: LucideIcon; children: ReactNode };

export function Badge({ tone = 'neutral', icon: Icon, children }: Props): ReactNode {
  return (
    <span className={clsx(styles.badge, toneClass(tone))}>
      {Icon && <Icon size={12} />}
      {children}
    </span>
  );
}
