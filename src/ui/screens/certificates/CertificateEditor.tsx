import type { ReactNode } from 'react';
import type { Certificate } from '#api/entities/certificate';
import { Form } from '#ui/forms/Form';
import { UnsavedChanges } from '#ui/forms/UnsavedChanges';
import { useT } from '#ui/i18n/useT';
import { Button } from '#ui/kit/Button';
import { ButtonLink } from '#ui/kit/ButtonLink';
import { FormActions } from '#ui/kit/FormActions';
import { Page } from '#ui/kit/Page';
import { PageHeader } from '#ui/kit/PageHeader';
import { Panel } from '#ui/kit/Panel';
import { TextArea } from '#ui/kit/TextArea';
import { TextField } from '#ui/kit/TextField';
import css from './CertificateEditor.module.css';
import { CertificateFacts } from './CertificateFacts';
import { DeleteCertificate } from './DeleteCertificate';
import { PemFields } from './PemFields';
import { useCertificateForm } from './useCertificateForm';

export function CertificateEditor({ stored }: { stored?: Certificate }): ReactNode {
  const t = useT();
  const form = useCertificateForm(stored);

  return (
    <Page>
      <PageHeader
        title={stored ? t('certificates.title', { imei: stored.imei }) : t('certificates.new')}
        actions={stored && <DeleteCertificate imei={stored.imei} onDeleted={form.reset} />}
      />
      <div className={css.columns}>
        <Panel>
          <Form form={form}>
            {!stored && (
              <TextField
                {...form.field('imei')}
                mono
                required
                inputMode="numeric"
                autoComplete="off"
                label={t('car.field.imei')}
              />
            )}
            <PemFields form={form} />
            <TextArea {...form.field('description')} rows={2} label={t('certificates.description')} />
            <FormActions>
              <Button type="submit" variant="primary" busy={form.isSubmitting}>
                {t('certificates.save')}
              </Button>
              {stored ? (
                form.isDirty && <Button onClick={form.reset}>{t('form.unsaved.discard')}</Button>
              ) : (
                <ButtonLink href="/certificates">{t('kit.cancel')}</ButtonLink>
              )}
            </FormActions>
          </Form>
        </Panel>
        <CertificateFacts imei={form.values.imei} crt={form.values.crt} />
      </div>
      <UnsavedChanges form={form} />
    </Page>
  );
}
