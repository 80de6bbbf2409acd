import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import styles from './Button.module.css';

export type ButtonLook = {
  variant?: 'primary' | 'secondary' | 'ghost' | 'danger';
  size?: 'sm' | 'md' | 'lg';
  icon?: LucideIcon;
  /** Takes the whole width of its parent. */
  block?: boolean;
  className?: string;
};

export function buttonClass({ variant = 'secondary', size = 'md', block, className }: ButtonLook): string {
  return clsx(styles.button, styles[variant], styles[size], block && styles.block, className);
}
