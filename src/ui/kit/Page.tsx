import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import styles from './Page.module.css';

type Props = {
  /** Takes the height of its flex parent, for a table or a map that scrolls inside. */
  fill?: boolean;
  /** A reading width, for forms and text. */
  narrow?: boolean;
  children: ReactNode;
};

export function Page({ fill, narrow, children }: Props): ReactNode {
  return <div className={clsx(styles.page, fill && styles.fill, narrow && styles.narrow)}>{children}</div>;
}
