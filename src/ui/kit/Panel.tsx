import { clsx } from 'clsx';
import { useId, type ReactNode } from 'react';
import styles from './Panel.module.css';

type Props = {
  title?: ReactNode;
  actions?: ReactNode;
  /** No padding, for a table or a map. */
  flush?: boolean;
  /** Takes the free height of its flex parent. */
  fill?: boolean;
  className?: string;
  children: ReactNode;
};

export function Panel({ title, actions, flush, fill, className, children }: Props): ReactNode {
  const titleId = useId();
  return (
    <section
      className={clsx(styles.panel, fill && styles.fill, className)}
      aria-labelledby={title ? titleId : undefined}
    >
      {(title || actions) && (
        <div className={styles.header}>
          {title && <h2 id={titleId}>{title}</h2>}
          {actions && <div className={styles.actions}>{actions}</div>}
        </div>
      )}
      <div className={clsx(styles.body, flush && styles.flush)}>{children}</div>
    </section>
  );
}
