import type { ReactNode } from 'react';
import styles from './Spinner.module.css';

/** Without a label it is decoration, and the text beside it says what is going on. */
export function Spinner({ size = 16, label }: { size?: number; label?: string }): ReactNode {
  const meaning = label ? { role: 'img', 'aria-label': label } : { 'aria-hidden': true };
  return (
    <svg className={styles.spinner} width={size} height={size} viewBox="0 0 16 16" {...meaning}>
      <circle cx="8" cy="8" r="6" opacity="0.25" />
      <path d="M8 2a6 6 0 0 1 6 6" />
    </svg>
  );
}
