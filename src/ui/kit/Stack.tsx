import type { ReactNode } from 'react';
import styles from './layout.module.css';

type Props = {
  /** A step of the spacing scale. */
  gap?: 1 | 2 | 3 | 4 | 5 | 6;
  children: ReactNode;
};

export function Stack({ gap = 4, children }: Props): ReactNode {
  return (
    <div className={styles.stack} style={{ gap: `var(--space-${gap})` }}>
      {children}
    </div>
  );
}
