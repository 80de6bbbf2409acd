import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import type { Option } from './option';
import styles from './Segmented.module.css';

type Props<Value extends string> = {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  /** A press on the segment that is chosen already. */
  onRepeat?: (value: Value) => void;
  options: readonly (Option<Value> & { icon?: LucideIcon })[];
  size?: 'sm' | 'md';
  block?: boolean;
};

export function Segmented<Value extends string>({
  label,
  value,
  onChange,
  onRepeat,
  options,
  size = 'md',
  block,
}: Props<Value>): ReactNode {
  const name = useId();
  return (
    <div
      role="radiogroup"
      aria-label={label}
      className={clsx(styles.group, styles[size], block && styles.block)}
    >
      {options.map(({ icon: Icon, ...option }) => (
        <label key={option.value} className={styles.segment}>
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            disabled={option.disabled}
            onChange={() => onChange(option.value)}
            onClick={() => option.value === value && onRepeat?.(value)}
          />
          {Icon && <Icon size={15} />}
          {option.label}
        </label>
      ))}
    </div>
  );
}
