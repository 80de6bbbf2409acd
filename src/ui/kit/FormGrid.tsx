import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import styles from './Form.module.css';

/** Fields in up to `columns` columns, and in fewer where there is no room. */
export function FormGrid({ columns = 1, children }: { columns?: 1 | 2 | 3; children: ReactNode }): ReactNode {
  return <div className={clsx(styles.grid, styles[`columns${columns}`])}>{children}</div>;
}
