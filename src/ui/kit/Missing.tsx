import type { ReactNode } from 'react';
import { useT } from '../i18n/useT';
import styles from './Quantity.module.css';

/** The dash that stands for a value that is not known. */
export function Missing(): ReactNode {
  const t = useT();
  return (
    <span role="img" aria-label={t('kit.missing')} className={styles.dim}>
      —
    </span>
  );
}

export function OrMissing({ children }: { children: ReactNode }): ReactNode {
  return children || children === 0 ? children : <Missing />;
}
