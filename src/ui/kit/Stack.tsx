import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import styles from './layout.module.css';

type Props = {
  /** A step of the spacing scale. */
  gap?: 1 | 2 | 3 | 4 | 5 | 6;
  align?: 'start' | 'center' | 'end';
  /** Takes the free height of its flex parent. */
  fill?: boolean;
  className?: string;
  children: ReactNode;
};

export function Stack({ gap = 4, align, fill, className, children }: Props): ReactNode {
  return (
    <div
      className={clsx(styles.stack, fill && styles.fill, className)}
      style={{ gap: `var(--space-${gap})`, alignItems: align }}
    >
      {children}
    </div>
  );
}
