import type { ReactNode } from 'react';
import { useFormat } from '../i18n/useFormat';
import styles from './Page.module.css';

type Props = { title: ReactNode; count?: number; subtitle?: ReactNode; actions?: ReactNode };

export function PageHeader({ title, count, subtitle, actions }: Props): ReactNode {
  const format = useFormat();
  return (
    <div className={styles.header}>
      <div className={styles.heading}>
        <div className={styles.title}>
          <h1>{title}</h1>
          {count !== undefined && <span className={styles.count}>{format.number(count)}</span>}
        </div>
        {subtitle && <div className={styles.subtitle}>{subtitle}</div>}
      </div>
      {actions && <div className={styles.actions}>{actions}</div>}
    </div>
  );
}
