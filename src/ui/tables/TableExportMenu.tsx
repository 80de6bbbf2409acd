import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useT } from '#ui/i18n/useT';
import { Banner } from '#ui/kit/Banner';
import { Menu } from '#ui/kit/Menu';
import { Modal } from '#ui/kit/Modal';
import { Progress } from '#ui/kit/Progress';
import { type ExportSource, FILE_FORMATS, useTableExport } from './useTableExport';

interface Props<Row> extends ExportSource<Row> {
  label?: string;
  iconOnly?: boolean;
  disabledReason?: string;
}

/** Saves a table as XLSX or CSV, with progress and cancelling. */
export function TableExportMenu<Row>({ label, iconOnly, disabledReason, ...source }: Props<Row>): ReactNode {
  const t = useT();
  const { state, start, close } = useTableExport(source);
  const title = label ?? t('export.menu');
  const items = FILE_FORMATS.map((format) => ({
    label: t(`export.as.${format}`),
    disabledReason,
    onSelect: () => start(format),
  }));
  return (
    <>
      <Menu variant="secondary" icon={Download} iconOnly={iconOnly} label={title} items={items} />
      {state && (
        <Modal size="sm" title={title} onClose={close}>
          {'text' in state ? (
            <Banner tone={state.phase === 'failed' ? 'danger' : 'warning'} title={t(`export.${state.phase}`)}>
              {state.text}
            </Banner>
          ) : (
            <Progress label={t(`export.${state.phase}`, { count: state.count })} onCancel={close} />
          )}
        </Modal>
      )}
    </>
  );
}
