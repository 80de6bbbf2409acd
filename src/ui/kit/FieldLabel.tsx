import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import styles from './Field.module.css';

export function FieldLabel({ text, required }: { text: string; required?: boolean }): ReactNode {
  return <span className={clsx(styles.label, required && styles.required)}>{text}</span>;
}
