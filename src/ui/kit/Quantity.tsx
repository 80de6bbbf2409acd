import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { gapBefore, type Unit } from '../i18n/format';
import { useFormat } from '../i18n/useFormat';
import { useT } from '../i18n/useT';
import { Missing } from './Missing';
import styles from './Quantity.module.css';

type Props = { value: number | null | undefined; unit?: Unit; digits?: number; stale?: boolean };

export function Quantity({ value, unit, digits, stale }: Props): ReactNode {
  const t = useT();
  const format = useFormat();
  if (typeof value !== 'number' || !Number.isFinite(value)) return <Missing />;
  return (
    <span className={clsx(styles.quantity, stale && styles.dim)} title={stale ? t('kit.stale') : undefined}>
      {format.number(value, digits)}
      {unit && <span className={styles.unit}>{gapBefore(unit) + t(`unit.${unit}`)}</span>}
    </span>
  );
}
