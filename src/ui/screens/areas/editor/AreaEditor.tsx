import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { Area } from '#api/entities/area';
import { Form } from '#ui/forms/Form';
import { UnsavedChanges } from '#ui/forms/UnsavedChanges';
import { useT } from '#ui/i18n/useT';
import { Button } from '#ui/kit/Button';
import { ButtonLink } from '#ui/kit/ButtonLink';
import { Page } from '#ui/kit/Page';
import { PageHeader } from '#ui/kit/PageHeader';
import { TextArea } from '#ui/kit/TextArea';
import { TextField } from '#ui/kit/TextField';
import { lazyView } from '#ui/shell/lazyView';
import { Recoverable } from '#ui/shell/Recoverable';
import { useAreaDeletion } from '../useAreaDeletion';
import styles from './AreaEditor.module.css';
import { FigureFields } from './FigureFields';
import { LinkedCars } from './LinkedCars';
import { StyleFields } from './StyleFields';
import { useAreaForm } from './useAreaForm';

const DrawingMap = lazyView(async () => (await import('../drawing/DrawingMap')).DrawingMap);

/** Edits the area, or without one, creates it. */
export function AreaEditor({ area }: { area?: Area }): ReactNode {
  const t = useT();
  const [, navigate] = useLocation();
  const form = useAreaForm(area);
  const deletion = useAreaDeletion(() => {
    form.reset();
    navigate('/areas', { replace: true });
  });

  return (
    <Page fill>
      <PageHeader
        title={area ? area.name : t('section.areas.create')}
        actions={
          area && (
            <Button icon={Trash2} onClick={() => deletion.ask(area)}>
              {t('areas.delete')}
            </Button>
          )
        }
      />
      <div className={styles.frame}>
        <div className={styles.side}>
          <Form form={form} className={styles.form}>
            <TextField required autoComplete="off" label={t('areas.field.name')} {...form.field('name')} />
            <FigureFields form={form} />
            <StyleFields form={form} />
            <TextArea rows={2} label={t('areas.field.description')} {...form.field('description')} />
            <div className={styles.actions}>
              <Button variant="primary" type="submit" busy={form.isSubmitting}>
                {t(area ? 'areas.save' : 'areas.create')}
              </Button>
              <ButtonLink href="/areas">{t('kit.cancel')}</ButtonLink>
            </div>
          </Form>
          {area && <LinkedCars areaUuid={area.uuid} />}
        </div>
        <div className={styles.map}>
          <Recoverable>
            <DrawingMap form={form} />
          </Recoverable>
        </div>
      </div>
      <UnsavedChanges form={form} />
      {deletion.dialog}
    </Page>
  );
}
