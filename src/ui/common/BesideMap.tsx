import type { ReactNode } from 'react';
import { Recoverable } from '#ui/shell/Recoverable';
import styles from './BesideMap.module.css';

/** A list beside a map, or above it where there is no room. Without a map the list has the whole width. */
export function BesideMap({ map, children }: { map: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className={styles.frame}>
      <div className={styles.list}>{children}</div>
      {map && (
        <div className={styles.map}>
          <Recoverable>{map}</Recoverable>
        </div>
      )}
    </div>
  );
}
