import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import styles from './Form.module.css';

export function FormActions({
  align = 'end',
  children,
}: {
  align?: 'start' | 'end';
  children: ReactNode;
}): ReactNode {
  return <div className={clsx(styles.actions, align === 'end' && styles.end)}>{children}</div>;
}
