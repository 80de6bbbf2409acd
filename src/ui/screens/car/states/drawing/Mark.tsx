import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Tone, toneClass } from '#ui/kit/tone';
import styles from './CarDrawing.module.css';

interface Props {
  x: number;
  y: number;
  icon: LucideIcon;
  tone?: Tone;
}

/** An icon on a disc, centred on a point of the drawing. */
export function Mark({ x, y, icon: Icon, tone = 'neutral' }: Props): ReactNode {
  return (
    <g className={clsx(styles.mark, toneClass(tone))} transform={`translate(${x} ${y})`}>
      <circle r={10} />
      <Icon x={-6} y={-6} size={12} strokeWidth={2.5} />
    </g>
  );
}
