import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { createMailing, deleteMailing, listMailings, type MailingFields } from '#api/endpoints/fleetReports';
import { CADENCES } from '#domain/reports/days';
import { GROUPINGS } from '#domain/reports/report';
import { Banner } from '#ui/kit/Banner';
import { IconButton } from '#ui/kit/Button';
import { FormGrid } from '#ui/kit/forms/formLayout';
import { FormModal } from '#ui/kit/forms/FormModal';
import { useForm } from '#ui/kit/forms/useForm';
import { useAccess, useProfile } from '#ui/kit/hooks/useAccess';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useWrite } from '#ui/kit/hooks/useWrite';
import { useFormat, useLabel, useLanguage, useT } from '#ui/kit/i18n/wording';
import { Row } from '#ui/kit/layout';
import { SelectField } from '#ui/kit/SelectField';
import { QueryView } from '#ui/kit/states/QueryView';
import { TextField } from '#ui/kit/TextField';
import css from './Reports.module.css';
import { type Report, settingsOf } from './useReport';

const FORMATS = ['XLSX', 'PDF'] as const;

export function MailingDialog({ report, onClose }: { report: Report; onClose: () => void }): ReactNode {
  const [t, label, format, language] = [useT(), useLabel(), useFormat(), useLanguage()];
  const profile = useProfile();
  const denial = useAccess().reason('administerGroup');
  const query = useQuery(listMailings, {});
  const creation = useWrite(createMailing, { isFailureShown: true });
  const removal = useWrite(deleteMailing);
  const { kind, timeZone } = report;
  const form = useForm<Pick<MailingFields, 'name' | 'every' | 'format' | 'email'>, unknown>({
    name: 'mailing',
    initial: { name: t(`reports.kind.${kind}`), every: 'MONTH', format: 'XLSX', email: '' },
    fieldByCode: { EEmail: 'email' },
    validate: ({ name }) => ({ name: !name.trim() && 'required' }),
    submit: (values) => creation.run({ ...values, language, kind, ...settingsOf(report) }),
    onDone: onClose,
  });
  return (
    <FormModal title={t('mailings.title')} form={form} submitLabel={t('mailings.add')} onClose={onClose}>
      <QueryView query={query}>
        {({ array, hasMail }) => (
          <>
            {!hasMail && <Banner tone="warning">{t('error.ENoMail')}</Banner>}
            {array.map((one) => (
              <Row key={one.uuid} justify="space-between">
                <span>
                  <Link
                    href={report.addressWith({ ...one, groupBy: GROUPINGS.find((by) => by === one.groupBy) })}
                    onClick={onClose}
                  >
                    {one.name}
                  </Link>{' '}
                  <span className={css.soft}>
                    {[
                      t(`mailings.every.${one.every}`),
                      one.format,
                      one.email,
                      one.state && `${label('mailings.state.', one.state)} ${format.dateTime(one.triedAt)}`,
                    ]
                      .filter(Boolean)
                      .join(' · ')}
                  </span>
                </span>
                <IconButton
                  icon={Trash2}
                  label={t('mailings.stop', { name: one.name })}
                  onClick={() => void removal.run({ uuid: one.uuid })}
                />
              </Row>
            ))}
          </>
        )}
      </QueryView>
      <p>{t('mailings.about', { zone: timeZone })}</p>
      <TextField
        {...form.field('name')}
        required
        autoComplete="off"
        maxLength={100}
        label={t('rules.name')}
      />
      <FormGrid columns={2}>
        <SelectField
          {...form.field('every')}
          label={t('mailings.every')}
          options={CADENCES.map((value) => ({ value, label: t(`mailings.every.${value}`) }))}
        />
        <SelectField
          {...form.field('format')}
          label={t('mailings.format')}
          options={FORMATS.map((value) => ({ value, label: value }))}
        />
      </FormGrid>
      <TextField
        {...form.field('email')}
        type="email"
        label={t('channels.email')}
        placeholder={profile.email}
        disabled={Boolean(denial)}
        hint={t(denial ? 'channels.email.own' : 'channels.email.hint')}
      />
    </FormModal>
  );
}
