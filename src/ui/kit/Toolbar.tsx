import type { ReactNode } from 'react';
import styles from './layout.module.css';

/** Search and filters above a list, with `end` pushed to the far side. */
export function Toolbar({ end, children }: { end?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className={styles.toolbar}>
      {children}
      {end && <div className={styles.toolbarEnd}>{end}</div>}
    </div>
  );
}
