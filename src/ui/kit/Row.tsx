import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import styles from './layout.module.css';

type Props = {
  /** A step of the spacing scale. */
  gap?: 1 | 2 | 3 | 4 | 5 | 6;
  align?: 'start' | 'center' | 'end' | 'baseline' | 'stretch';
  justify?: 'start' | 'center' | 'end' | 'space-between';
  wrap?: boolean;
  children: ReactNode;
};

export function Row({ gap = 2, align = 'center', justify, wrap, children }: Props): ReactNode {
  return (
    <div
      className={clsx(styles.row, wrap && styles.wrap)}
      style={{ gap: `var(--space-${gap})`, alignItems: align, justifyContent: justify }}
    >
      {children}
    </div>
  );
}
