import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, type ButtonProps } from './Button';
import styles from './Button.module.css';

type Props = Omit<ButtonProps, 'children' | 'block'> & { icon: LucideIcon; label: string };

export function IconButton({ label, variant = 'ghost', className, ...rest }: Props): ReactNode {
  return (
    <Button
      aria-label={label}
      tooltip={label}
      variant={variant}
      className={clsx(styles.square, className)}
      {...rest}
    />
  );
}
