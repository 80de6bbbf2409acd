import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import styles from './Status.module.css';
import { toneClass, type Tone } from './tone';

type Props = {
  tone: Tone;
  /** A node that keeps its own time. */
  age?: ReactNode;
  children: ReactNode;
};

export function Status({ tone, age, children }: Props): ReactNode {
  return (
    <span className={clsx(styles.status, toneClass(tone))} data-shape={tone}>
      {children}
      {age && (
        <>
          {' '}
          <span className={styles.age}>{age}</span>
        </>
      )}
    </span>
  );
}
