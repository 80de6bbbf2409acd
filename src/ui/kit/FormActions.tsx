import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import styles from './Form.module.css';

/** On a page the main button leads, clear of the toasts' corner. In a dialog it comes last, at the end. */
export function FormActions({
  align = 'start',
  children,
}: {
  align?: 'start' | 'end';
  children: ReactNode;
}): ReactNode {
  return <div className={clsx(styles.actions, align === 'end' && styles.end)}>{children}</div>;
}
