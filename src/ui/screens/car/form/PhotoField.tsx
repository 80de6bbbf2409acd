import { ImageUp, Trash2 } from 'lucide-react';
import { type DragEvent, type ReactNode, useId, useRef, useState } from 'react';
import { CarPicture } from '#ui/cars/picture/CarPicture';
import type { FormState } from '#ui/forms/useForm';
import { useFormat } from '#ui/i18n/useFormat';
import { useT } from '#ui/i18n/useT';
import { Button } from '#ui/kit/Button';
import { describedBy, FieldNotes } from '#ui/kit/FieldNotes';
import { Row } from '#ui/kit/Row';
import styles from './CarForm.module.css';
import type { CarValues } from './carValues';
import { PHOTO_FILE_MAX_BYTES, type PhotoRefusal, shrinkPhoto } from './shrinkPhoto';

/** The car as it will look, and the place to choose or drop its photo. A refused file leaves the photo as it was. */
export function PhotoField({ form }: { form: FormState<CarValues> }): ReactNode {
  const t = useT();
  const format = useFormat();
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const chooser = useRef<HTMLButtonElement>(null);
  const [refused, setRefused] = useState<{ file: string; refusal: PhotoRefusal }>();
  const [isReading, setReading] = useState(false);
  const [isOver, setOver] = useState(false);
  const { value, onChange, error } = form.field('photo');

  async function take(file: File | undefined): Promise<void> {
    if (!file || isReading) return;
    setReading(true);
    const result = await shrinkPhoto(file);
    setReading(false);
    setRefused('refusal' in result ? { file: file.name, ...result } : undefined);
    if ('photo' in result) onChange(result.photo);
  }

  function track(event: DragEvent): void {
    event.preventDefault();
    setOver(event.type === 'dragover');
    if (event.type === 'drop') void take(event.dataTransfer.files[0]);
  }

  function remove(): void {
    setRefused(undefined);
    onChange('');
    chooser.current?.focus();
  }

  const limit = format.bytes(PHOTO_FILE_MAX_BYTES);
  const notes = {
    error: refused ? t(`car.photo.${refused.refusal}`, { file: refused.file, limit }) : error,
    hint: t('car.photo.hint'),
  };
  return (
    <div
      className={styles.photo}
      data-over={isOver || undefined}
      onDragOver={track}
      onDragLeave={track}
      onDrop={track}
    >
      <CarPicture car={form.values} />
      <input
        ref={input}
        hidden
        type="file"
        name="photo"
        accept="image/*"
        aria-label={t('car.field.photo')}
        onChange={({ target }) => {
          void take(target.files?.[0]);
          // Otherwise choosing the same file again would go unnoticed.
          target.value = '';
        }}
      />
      <Row wrap>
        <Button
          ref={chooser}
          icon={ImageUp}
          busy={isReading}
          aria-describedby={describedBy(id, notes)}
          onClick={() => input.current?.click()}
        >
          {t(value ? 'car.photo.replace' : 'car.photo.choose')}
        </Button>
        {value && (
          <Button icon={Trash2} onClick={remove}>
            {t('car.photo.remove')}
          </Button>
        )}
      </Row>
      <FieldNotes fieldId={id} {...notes} />
    </div>
  );
}
