import type { ReactNode } from 'react';
import styles from './Spinner.module.css';

/** Decoration: the text beside it says what is going on. */
export function Spinner(): ReactNode {
  return (
    <svg className={styles.spinner} width={16} height={16} viewBox="0 0 16 16" aria-hidden>
      <circle cx="8" cy="8" r="6" opacity="0.25" />
      <path d="M8 2a6 6 0 0 1 6 6" />
    </svg>
  );
}
