import type { ReactNode } from 'react';
import styles from './Tooltip.module.css';
import { useTooltip } from './useTooltip';

/** Extra detail for its content, shown on hover and on focus, and always read by screen readers. */
export function Tooltip({ text, children }: { text: string | undefined; children: ReactNode }): ReactNode {
  const { trigger, bubble } = useTooltip(text);
  return (
    <span className={styles.anchor} {...trigger}>
      {children}
      {bubble ?? (text && <span className="visually-hidden">{text}</span>)}
    </span>
  );
}
