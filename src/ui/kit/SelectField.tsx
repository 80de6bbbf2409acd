import { clsx } from 'clsx';
import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { Field, type FieldProps } from './Field';
import styles from './Field.module.css';
import type { Option } from './option';

type Props<Value extends string> = Omit<FieldProps<Value>, 'value'> & {
  value: Value | '';
  options: readonly Option<Value>[];
  /** Shown while nothing is chosen. */
  placeholder?: string;
  /** For a toolbar, where the chosen option speaks for itself. */
  hideLabel?: boolean;
};

export function SelectField<Value extends string>({
  value,
  onChange,
  options,
  placeholder,
  ...field
}: Props<Value>): ReactNode {
  function choose(chosen: string) {
    const option = options.find((candidate) => candidate.value === chosen);
    if (option) onChange(option.value);
  }

  // A browser would show the first option in place of a value that is not on the list.
  const unlisted = !options.some((option) => option.value === value);
  return (
    <Field {...field}>
      {(control) => (
        <div className={styles.adorned}>
          <select
            {...control}
            className={clsx(styles.control, styles.select)}
            value={value}
            onChange={(event) => choose(event.target.value)}
          >
            {unlisted && (
              <option value={value} disabled>
                {value || placeholder}
              </option>
            )}
            {options.map((option) => (
              <option key={option.value} value={option.value} disabled={option.disabled}>
                {option.label}
              </option>
            ))}
          </select>
          <ChevronDown size={16} className={styles.end} />
        </div>
      )}
    </Field>
  );
}
