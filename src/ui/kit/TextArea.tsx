import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { Field, type FieldProps } from './Field';
import styles from './Field.module.css';

type Props = FieldProps<string> & { rows?: number; placeholder?: string; mono?: boolean };

export function TextArea({ value, onChange, rows = 3, placeholder, mono, ...field }: Props): ReactNode {
  return (
    <Field {...field}>
      {(control) => (
        <textarea
          {...control}
          className={clsx(styles.control, styles.multiline, mono && styles.mono)}
          rows={rows}
          placeholder={placeholder}
          spellCheck={!mono}
          value={value}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Field>
  );
}
