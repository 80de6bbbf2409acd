import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import styles from './Status.module.css';
import { toneClass, type Tone } from './tone';

/** Each tone has its own shape, for those who cannot tell the colours apart. */
const SHAPES: Record<Tone, ReactNode> = {
  ok: <circle cx="5" cy="5" r="4" />,
  warning: <path d="M5 .5 10 9H0z" />,
  danger: <path d="M5 0l5 5-5 5-5-5z" />,
  accent: <path d="M1.5 .5 9.5 5l-8 4.5z" />,
  neutral: <circle cx="5" cy="5" r="3.25" fill="none" stroke="currentColor" strokeWidth="1.5" />,
};

type Props = {
  tone: Tone;
  /** A node that keeps its own time. */
  age?: ReactNode;
  children: ReactNode;
};

export function Status({ tone, age, children }: Props): ReactNode {
  return (
    <span className={clsx(styles.status, toneClass(tone))}>
      <svg className={styles.shape} viewBox="0 0 10 10" aria-hidden>
        {SHAPES[tone]}
      </svg>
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
