import { PanelRightOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Banner } from '#ui/kit/Banner';
import { IconButton } from '#ui/kit/Button';
import { useLabel, useT } from '#ui/kit/i18n/wording';
import { Stack } from '#ui/kit/layout';
import { Modal } from '#ui/kit/Modal';
import { PropertyList } from '#ui/kit/PropertyList';
import { Status } from '#ui/kit/Status';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';
import { carColumns } from '../carColumns';
import type { CheckedRow } from './checkRows';
import { type RowReport, STANDING_TONES } from './useRowReport';

export function ImportTable({ rows, report }: { rows: readonly CheckedRow[]; report: RowReport }): ReactNode {
  const t = useT();
  const label = useLabel();
  const [opened, open] = useState<CheckedRow>();

  const identifier = (text: string): ReactNode => text && <code>{text}</code>;
  const columns: Column<CheckedRow>[] = [
    {
      id: 'line',
      header: t('import.line'),
      width: 76,
      align: 'end',
      hideBelow: 'sm',
      cell: ({ line }) => line,
    },
    { id: 'name', header: t('car.field.name'), width: 190, wraps: true, cell: ({ car }) => car.name },
    { id: 'vin', header: t('car.field.vin'), width: 164, cell: ({ car }) => identifier(car.vin) },
    {
      id: 'standing',
      header: t('import.standing'),
      width: 140,
      cell(row) {
        const standing = report.standing(row);
        return <Status tone={STANDING_TONES[standing]}>{t(`import.standing.${standing}`)}</Status>;
      },
    },
    {
      id: 'notes',
      header: t('import.notes'),
      hideBelow: 'sm',
      cell: (row) => <span title={report.notes(row).join('\n')}>{report.notes(row).join(' · ')}</span>,
    },
    {
      id: 'open',
      header: t('logs.details'),
      hideHeader: true,
      width: 52,
      cell: (row) => (
        <IconButton
          size="sm"
          icon={PanelRightOpen}
          label={t('import.row', { line: row.line })}
          onClick={() => open(row)}
        />
      ),
    },
  ];

  return (
    <>
      <Table
        fill
        label={t('import.rows')}
        columns={columns}
        rows={rows}
        rowKey={({ line }) => line}
        onRowClick={open}
      />
      {opened && (
        <Modal title={t('import.row', { line: opened.line })} onClose={() => open(undefined)}>
          <Stack>
            {report.notes(opened).map((note) => (
              <Banner key={note} tone={STANDING_TONES[report.standing(opened)]}>
                {note}
              </Banner>
            ))}
            <PropertyList
              items={carColumns(label)
                .map(({ header, cell }) => ({ label: header, value: String(cell(opened.car) ?? '') }))
                .filter(({ value }) => value)}
            />
          </Stack>
        </Modal>
      )}
    </>
  );
}
