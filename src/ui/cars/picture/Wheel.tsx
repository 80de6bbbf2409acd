import type { ReactNode } from 'react';
import styles from './CarPicture.module.css';

const SPOKE_ANGLES = Array.from({ length: 10 }, (_, index) => index * 36);

export function Wheel({ x, radius, solid }: { x: number; radius: number; solid: boolean }): ReactNode {
  return (
    <g transform={`translate(${x} ${radius}) scale(${radius / 38})`}>
      <circle r="38" className={styles.tyre} />
      <circle r="27" className={styles.rim} />
      {SPOKE_ANGLES.map((angle) => (
        <path
          key={angle}
          d="M-1.4 0-2.4 26h4.8L1.4 0z"
          transform={`rotate(${angle})`}
          className={styles.chrome}
        />
      ))}
      <circle r={solid ? 20 : 8} className={styles.chrome} />
      <circle r="3.5" className={styles.trim} />
    </g>
  );
}
