import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import styles from './Banner.module.css';
import { toneClass, type Tone } from './tone';
import { ToneIcon } from './ToneIcon';

type Props = { tone?: Tone; title?: string; action?: ReactNode; children?: ReactNode };

export function Banner({ tone = 'accent', title, action, children }: Props): ReactNode {
  return (
    <div role={tone === 'danger' ? 'alert' : 'status'} className={clsx(styles.banner, toneClass(tone))}>
      <ToneIcon tone={tone} className={styles.icon} />
      <div className={styles.content}>
        <div className={styles.text}>
          {title && <strong>{title}</strong>}
          {children && <div>{children}</div>}
        </div>
        {action}
      </div>
    </div>
  );
}
