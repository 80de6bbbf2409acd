import type { ReactNode } from 'react';
import styles from './Skeleton.module.css';

type Props = { width?: number | string; height?: number | string };

export function Skeleton({ width = '100%', height = 10 }: Props): ReactNode {
  return <span aria-hidden className={styles.skeleton} style={{ width, height }} />;
}
