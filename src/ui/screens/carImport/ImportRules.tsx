import type { ReactNode } from 'react';
import { CHOICES, REQUIRED_COLUMNS, TABLE_FIELDS } from '#domain/carImport/fields';
import { useLabel } from '#ui/i18n/useLabel';
import { useT } from '#ui/i18n/useT';
import { Panel } from '#ui/kit/Panel';
import { PropertyList } from '#ui/kit/PropertyList';

export function ImportRules(): ReactNode {
  const t = useT();
  const label = useLabel();
  const choices = TABLE_FIELDS.filter((field) => CHOICES[field]).map((field) => ({
    label: t(`car.field.${field}`),
    value: CHOICES[field]
      ?.filter((code) => code !== 'UNKNOWN')
      .map((code) => label(`car.${field}.`, code))
      .join(', '),
  }));
  const required = REQUIRED_COLUMNS.map((field) => t(`car.field.${field}`)).join(', ');
  return (
    <Panel title={t('import.rules')}>
      <PropertyList
        items={[
          { label: t('import.rules.required'), value: required },
          { label: t('import.rules.headers'), value: t('import.rules.headersText') },
          { label: t('import.rules.repeats'), value: t('import.rules.repeatsText') },
          ...choices,
        ]}
      />
    </Panel>
  );
}
