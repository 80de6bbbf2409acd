import type { ReactNode } from 'react';
import { CAR_COLORS } from '#domain/cars';
import { Swatch } from '#ui/cars/picture/Swatch';
import { useLabel } from '#ui/i18n/useLabel';
import type { FieldProps } from '#ui/kit/Field';
import { FieldLabel } from '#ui/kit/FieldLabel';
import styles from './CarForm.module.css';

/** `saved` stays on offer even if the console does not know that colour. */
export function ColorField({
  label,
  name,
  value,
  onChange,
  saved,
}: FieldProps<string> & { saved: string }): ReactNode {
  const word = useLabel();
  const chosen = value || 'CAR_COLOR_NOT_SET';
  const colors = [...new Set([...CAR_COLORS, saved])].filter(Boolean);
  return (
    <fieldset role="radiogroup" aria-label={label}>
      <legend>
        <FieldLabel text={`${label}:`} /> {word('car.color.', chosen)}
      </legend>
      <div className={styles.swatches}>
        {colors.map((color) => (
          <label key={color} title={word('car.color.', color)}>
            <Swatch color={color} />
            <input
              type="radio"
              name={name}
              aria-label={word('car.color.', color)}
              checked={color === chosen}
              onChange={() => onChange(color)}
            />
          </label>
        ))}
      </div>
    </fieldset>
  );
}
