import { FileUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { FileDrop } from '#ui/common/FileDrop';
import { useLabel } from '#ui/i18n/useLabel';
import { useT } from '#ui/i18n/useT';
import { Banner } from '#ui/kit/Banner';
import { Button } from '#ui/kit/Button';
import { Page } from '#ui/kit/Page';
import { PageHeader } from '#ui/kit/PageHeader';
import { Progress } from '#ui/kit/Progress';
import { SelectField } from '#ui/kit/SelectField';
import { TableExportMenu } from '#ui/tables/TableExportMenu';
import { carColumns } from './carColumns';
import { ImportPreview } from './ImportPreview';
import { ImportRules } from './ImportRules';
import { IMPORT_LIMITS, useCarFile } from './useCarFile';

export function ImportCarsPage(): ReactNode {
  const t = useT();
  const label = useLabel();
  const { state, open, close } = useCarFile();
  const [sheetName, chooseSheet] = useState('');
  const sheets = state?.phase === 'checked' ? state.sheets : [];
  const sheet = sheets.find(({ name }) => name === sheetName) ?? sheets[0];

  if (sheet) {
    const sheetChoice = (
      <SelectField
        name="sheet"
        label={t('import.sheet')}
        value={sheet.name}
        onChange={chooseSheet}
        options={sheets.map(({ name }) => ({ value: name, label: name }))}
      />
    );
    return (
      <Page fill>
        <PageHeader
          title={t('import.heading')}
          subtitle={state?.name}
          actions={
            <Button icon={FileUp} onClick={close}>
              {t('import.anotherFile')}
            </Button>
          }
        />
        {sheets.length > 1 && <Banner action={sheetChoice}>{t('import.sheets')}</Banner>}
        <ImportPreview key={sheet.name} sheet={sheet} />
      </Page>
    );
  }

  const kept = state?.phase === 'refused' ? state.file : undefined;
  return (
    <Page>
      <PageHeader title={t('import.heading')} />
      {state?.phase === 'refused' && (
        <Banner
          tone="danger"
          title={t('import.refused', { name: state.name })}
          action={
            kept && (
              <Button data-failed-read onClick={() => open(kept)}>
                {t('kit.state.retry')}
              </Button>
            )
          }
        >
          {state.reason}
        </Banner>
      )}
      <FileDrop
        framed
        label={t('import.choose')}
        accept=".csv,.tsv,.txt,.xlsx,.xls,.ods"
        busy={state?.phase === 'reading'}
        onFile={open}
        actions={
          <TableExportMenu
            label={t('import.template')}
            name={t('import.templateName')}
            columns={carColumns(label)}
            rows={{ array: [] }}
          />
        }
      >
        <p>{t('import.drop', IMPORT_LIMITS)}</p>
      </FileDrop>
      {state?.phase === 'reading' && (
        <Progress label={t('import.reading', { count: state.compared })} onCancel={close} />
      )}
      <ImportRules />
    </Page>
  );
}
