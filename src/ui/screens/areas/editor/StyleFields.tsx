import type { ReactNode } from 'react';
import { AREA_LIMITS } from '#domain/areas/figures';
import { drawableColor } from '#ui/areas/drawableColor';
import type { BoundField } from '#ui/forms/useForm';
import { useT } from '#ui/i18n/useT';
import { SelectField } from '#ui/kit/SelectField';
import { TextField } from '#ui/kit/TextField';
import styles from './AreaEditor.module.css';
import type { AreaForm } from './useAreaForm';

const THICKNESSES = Array.from({ length: AREA_LIMITS.maxThickness }, (_, index) => String(index + 1));

function ColorField({ label, ...field }: BoundField<string> & { label: string }): ReactNode {
  const t = useT();
  const palette = (
    <input
      type="color"
      className={styles.swatch}
      aria-label={t('areas.palette', { label })}
      value={drawableColor(field.value)}
      onChange={(event) => field.onChange(event.target.value)}
    />
  );
  return <TextField {...field} mono autoComplete="off" spellCheck={false} label={label} action={palette} />;
}

export function StyleFields({ form }: { form: AreaForm }): ReactNode {
  const t = useT();
  // An imported area may have a thickness in between, such as 1.5.
  const thicknesses = [...new Set([...THICKNESSES, form.values.thickness])].toSorted(
    (a, b) => Number(a) - Number(b),
  );
  return (
    <div className={styles.style}>
      <ColorField label={t('areas.field.stroke')} {...form.field('strokeColor')} />
      <ColorField label={t('areas.field.fill')} {...form.field('fillColor')} />
      <SelectField
        label={t('areas.field.thickness')}
        options={thicknesses.map((value) => ({ value, label: value }))}
        {...form.field('thickness')}
      />
    </div>
  );
}
