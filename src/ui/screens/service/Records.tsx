import { Trash2, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { deleteServiceRecord, listServiceRecords, type ServiceRecord } from '#api/endpoints/service';
import type { FileColumn } from '#domain/tables/cells';
import { readRows } from '#machines/runtime/tasks';
import { IconButton } from '#ui/kit/Button';
import { useWrite } from '#ui/kit/hooks/useWrite';
import { useFormat, useT } from '#ui/kit/i18n/wording';
import { Panel } from '#ui/kit/Panel';
import { QueryView } from '#ui/kit/states/QueryView';
import { StateView } from '#ui/kit/states/StateView';
import { Pager } from '#ui/kit/tables/Pager';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';
import { TableExportMenu } from '#ui/kit/tables/TableExportMenu';
import { usePages } from '#ui/kit/tables/usePages';
import { useSharedColumns } from '#ui/kit/tables/useSharedColumns';
import { WriteConfirmation } from '#ui/kit/WriteConfirmation';
import { paths } from '#ui/paths';

const PAGE_SIZE = 200;

export function Records({ uuidCar }: { uuidCar: string }): ReactNode {
  const [t, format] = [useT(), useFormat()];
  const { time } = useSharedColumns();
  const pages = usePages(listServiceRecords, { uuidCar }, { limit: PAGE_SIZE });
  const removal = useWrite(deleteServiceRecord, { needsConfirmation: true });
  const columns: Column<ServiceRecord>[] = [
    { id: 'date', header: t('service.date'), width: 120, cell: ({ date }) => format.date(date) },
    {
      id: 'car',
      header: t('logs.car'),
      isSelfEvident: true,
      cell: (row) => <Link href={paths.car(row.uuidCar).main}>{row.carName}</Link>,
    },
    { id: 'plan', header: t('service.work'), isSelfEvident: true, cell: ({ planName }) => planName },
    {
      id: 'odometer',
      header: t('service.odometer'),
      width: 120,
      align: 'end',
      cell: ({ odometer }) => odometer !== undefined && format.quantity(odometer, 'km', 0),
    },
    {
      id: 'cost',
      header: t('service.cost'),
      width: 120,
      align: 'end',
      cell: ({ cost }) => cost > 0 && format.number(cost, 2),
    },
    { id: 'comment', header: t('eventLog.comment'), hideBelow: 'md', cell: ({ comment }) => comment },
    { id: 'user', header: t('service.recordedBy'), hideBelow: 'lg', cell: ({ userName }) => userName },
    {
      id: 'delete',
      header: t('rules.delete'),
      hideHeader: true,
      isSelfEvident: true,
      width: 56,
      cell: ({ uuid }) => (
        <IconButton
          size="sm"
          icon={Trash2}
          label={t('rules.delete')}
          onClick={() => void removal.run({ uuid })}
        />
      ),
    },
  ];
  const file: FileColumn<ServiceRecord>[] = [
    time(t('service.date'), ({ date }) => date),
    { header: t('logs.car'), width: 28, cell: ({ carName }) => carName },
    { header: t('service.work'), width: 28, cell: ({ planName }) => planName },
    { header: `${t('service.odometer')}, ${t('unit.km')}`, cell: ({ odometer }) => odometer },
    { header: t('service.cost'), cell: ({ cost }) => cost },
    { header: t('eventLog.comment'), width: 40, cell: ({ comment }) => comment },
    { header: t('service.recordedBy'), width: 28, cell: ({ userName }) => userName },
  ];
  const actions = (
    <>
      <Pager {...pages} />
      <TableExportMenu
        name={t('service.view.records')}
        columns={file}
        rows={(working) => readRows(working, listServiceRecords, [{ uuidCar }], (page) => page)}
      />
    </>
  );
  return (
    <Panel flush fill title={t('service.view.records')} actions={actions}>
      <QueryView query={pages.query}>
        {({ array }) => (
          <Table
            fill
            key={pages.page}
            label={t('service.view.records')}
            columns={columns}
            rows={array}
            rowKey={({ uuid }) => uuid}
            empty={<StateView kind="empty" icon={Wrench} title={t('service.records.empty')} />}
          />
        )}
      </QueryView>
      <WriteConfirmation
        danger
        write={removal}
        title={t('service.records.delete.title')}
        confirmLabel={t('rules.delete')}
      >
        {t('service.records.delete.text')}
      </WriteConfirmation>
    </Panel>
  );
}
