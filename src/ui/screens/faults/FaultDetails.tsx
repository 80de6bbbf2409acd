import { ArrowLeft, CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type FaultyCar, listFaultyCars } from '#api/endpoints/faults';
import { troubleMeaning } from '#domain/ecu/troubleMeanings';
import type { FileColumn } from '#domain/tables/cells';
import { readRows } from '#machines/runtime/tasks';
import { SharedTraits } from '#ui/entities/fault/SharedTraits';
import { ButtonLink } from '#ui/kit/Button';
import { useFormat, useLanguage, useT } from '#ui/kit/i18n/wording';
import { Row } from '#ui/kit/layout';
import { Panel } from '#ui/kit/Panel';
import { QueryView } from '#ui/kit/states/QueryView';
import { StateView } from '#ui/kit/states/StateView';
import { Status } from '#ui/kit/Status';
import { Pager } from '#ui/kit/tables/Pager';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';
import { TableExportMenu } from '#ui/kit/tables/TableExportMenu';
import { usePages } from '#ui/kit/tables/usePages';
import { useSharedColumns } from '#ui/kit/tables/useSharedColumns';
import { paths } from '#ui/paths';

const PAGE_ROWS = 100;

export function FaultDetails({ code }: { code: string }): ReactNode {
  const [t, format, language] = [useT(), useFormat(), useLanguage()];
  const { time } = useSharedColumns();
  const pages = usePages(listFaultyCars, { code }, { limit: PAGE_ROWS });
  const stateOf = ({ isActive }: FaultyCar): string => t(isActive ? 'faults.isActive' : 'faults.isStored');
  const columns: Column<FaultyCar>[] = [
    {
      id: 'car',
      header: t('logs.car'),
      cell: (row) => <Link href={paths.car(row.uuidCar).ecus}>{row.carName}</Link>,
    },
    {
      id: 'state',
      header: t('rules.state'),
      width: 140,
      isSelfEvident: true,
      cell: (row) => <Status tone={row.isActive ? 'danger' : 'neutral'}>{stateOf(row)}</Status>,
    },
    { id: 'unit', header: t('faults.unit'), width: 110, cell: ({ unit }) => unit },
    {
      id: 'first',
      header: t('faults.firstSeen'),
      width: 170,
      cell: ({ firstSeen }) => format.dateTime(firstSeen),
    },
    { id: 'version', header: t('faults.versionThen'), width: 140, cell: ({ version }) => version },
    {
      id: 'last',
      header: t('faults.lastSeen'),
      width: 170,
      hideBelow: 'md',
      cell: ({ lastSeen }) => format.dateTime(lastSeen),
    },
  ];
  const file: FileColumn<FaultyCar>[] = [
    { header: t('logs.car'), width: 28, cell: ({ carName }) => carName },
    { header: t('rules.state'), cell: stateOf },
    { header: t('faults.unit'), cell: ({ unit }) => unit },
    time(t('faults.firstSeen'), ({ firstSeen }) => firstSeen),
    { header: t('faults.versionThen'), cell: ({ version }) => version },
    time(t('faults.lastSeen'), ({ lastSeen }) => lastSeen),
  ];
  const actions = (
    <>
      <Pager {...pages} />
      <TableExportMenu
        name={code}
        columns={file}
        rows={(working) => readRows(working, listFaultyCars, [{ code }], (rows) => rows)}
      />
    </>
  );
  return (
    <>
      <Row wrap gap={4}>
        <ButtonLink icon={ArrowLeft} href={paths.faults}>
          {t('faults.toList')}
        </ButtonLink>
        <h2>{code}</h2>
        <span>{troubleMeaning(code, language)}</span>
      </Row>
      {pages.query.data?.array.length !== 0 && (
        <Panel title={t('traits.title')}>
          <SharedTraits code={code} />
        </Panel>
      )}
      <Panel flush title={t('section.cars')} actions={actions}>
        <QueryView query={pages.query}>
          {({ array }) => (
            <Table
              label={t('section.cars')}
              maxHeight={560}
              columns={columns}
              rows={array}
              rowKey={({ uuidCar }) => uuidCar}
              empty={<StateView kind="empty" icon={CircleCheck} title={t('faults.noCars')} />}
            />
          )}
        </QueryView>
      </Panel>
    </>
  );
}
