import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { toneClass } from '#ui/kit/tone';
import { eventLook } from './eventLook';
import styles from './EventName.module.css';
import { useEventWording } from './useEventWording';

export function EventName({ type, details }: { type: string; details?: string }): ReactNode {
  const { icon: Icon, tone } = eventLook(type);
  return (
    <span className={clsx(styles.name, toneClass(tone))}>
      <Icon size={16} aria-hidden />
      {useEventWording().name(type)}
      {details && <span className={styles.details} title={details}>{` · ${details}`}</span>}
    </span>
  );
}
