import { useId, type ReactNode } from 'react';
import styles from './Field.module.css';
import { FieldLabel } from './FieldLabel';
import { describedBy, FieldNotes, type Notes } from './FieldNotes';

export type FieldProps<Value> = Notes & {
  label: string;
  name: string;
  value: Value;
  onChange: (value: Value) => void;
  onBlur?: () => void;
  required?: boolean;
  disabled?: boolean;
};

type ControlProps = {
  id: string;
  name: string;
  disabled?: boolean;
  onBlur: () => void;
  'aria-required'?: boolean;
  'aria-invalid'?: boolean;
  'aria-describedby'?: string;
};

type Props = Omit<FieldProps<never>, 'value' | 'onChange'> & {
  hideLabel?: boolean;
  children: (control: ControlProps) => ReactNode;
};

/** The label and notes around a control, and the attributes that tie the control to them. */
export function Field(props: Props): ReactNode {
  const { label, name, required, disabled, error, warning, hint, hideLabel, onBlur, children } = props;
  const id = useId();
  return (
    <div className={styles.field}>
      <label htmlFor={id} className={hideLabel ? 'visually-hidden' : undefined}>
        <FieldLabel text={label} required={required} />
      </label>
      {children({
        id,
        name,
        disabled,
        onBlur: () => onBlur?.(),
        'aria-required': required,
        'aria-invalid': error ? true : undefined,
        'aria-describedby': describedBy(id, props),
      })}
      <FieldNotes fieldId={id} error={error} warning={warning} hint={hint} />
    </div>
  );
}
