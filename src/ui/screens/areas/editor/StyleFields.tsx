import type { ReactNode } from 'react';
import { AREA_LIMITS } from '#domain/areas/figures';
import { drawableColor } from '#ui/areas/drawableColor';
import type { BoundField } from '#ui/forms/useForm';
import { useT } from '#ui/i18n/useT';
import { TextField } from '#ui/kit/TextField';
import styles from './AreaEditor.module.css';
import type { AreaForm } from './useAreaForm';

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
  return (
    <div className={styles.style}>
      <ColorField label={t('areas.field.stroke')} {...form.field('strokeColor')} />
      <ColorField label={t('areas.field.fill')} {...form.field('fillColor')} />
      <TextField
        type="number"
        min={AREA_LIMITS.minThickness}
        max={AREA_LIMITS.maxThickness}
        label={t('areas.field.thickness')}
        {...form.field('thickness')}
      />
    </div>
  );
}
