import { UserRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { deleteDriver, type Driver, listAssignments } from '#api/endpoints/drivers';
import { MINUTE_S } from '#domain/constants';
import { DRIVER_FIELDS, plainName } from '#domain/drivers/driver';
import { assignmentAt } from '#domain/drivers/shifts';
import { groupBy } from '#domain/groupBy';
import { floorTo } from '#domain/motion/spans';
import type { FileColumn } from '#domain/tables/cells';
import { useAccess } from '#ui/kit/hooks/useAccess';
import { useNow } from '#ui/kit/hooks/useNow';
import { useLasting, useQuery } from '#ui/kit/hooks/useQuery';
import { changeParams, useUrlParam } from '#ui/kit/hooks/useUrlParams';
import { useWrite } from '#ui/kit/hooks/useWrite';
import { useLanguage, useT } from '#ui/kit/i18n/wording';
import { Row, Toolbar } from '#ui/kit/layout';
import { Panel } from '#ui/kit/Panel';
import { SearchField } from '#ui/kit/SearchField';
import { StateView } from '#ui/kit/states/StateView';
import { RowMenu } from '#ui/kit/tables/RowMenu';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';
import { TableExportMenu } from '#ui/kit/tables/TableExportMenu';
import { WriteConfirmation } from '#ui/kit/WriteConfirmation';
import { paths, withQuery } from '#ui/paths';
import { DriverDialog } from './DriverDialog';

export function Register({ drivers }: { drivers: readonly Driver[] }): ReactNode {
  const t = useT();
  const language = useLanguage();
  const search = useUrlParam('q');
  const denial = useAccess().reason('administerGroup');
  const now = useNow((time) => floorTo(MINUTE_S, Math.floor(time)) + MINUTE_S);
  const current = groupBy(
    useLasting(useQuery(listAssignments, { start: now, stop: now + 1 })).data?.array ?? [],
    (one) => one.uuidDriver,
  );
  const removal = useWrite(deleteDriver, { needsConfirmation: true });
  const [edited, edit] = useState<Driver>();
  if (drivers.length === 0)
    return (
      <StateView kind="empty" icon={UserRound} title={t('drivers.empty')} text={t('drivers.empty.text')} />
    );

  const { compare } = new Intl.Collator(language);
  const rows = drivers
    .filter((driver) =>
      DRIVER_FIELDS.some((field) => plainName(driver[field]).includes(plainName(search.trim()))),
    )
    .sort((a, b) => compare(a.name, b.name));
  const columns: Column<Driver>[] = [
    {
      id: 'name',
      header: t('drivers.field.name'),
      cell: ({ uuid, name }) => (
        <Link href={withQuery(paths.drivers, { view: 'assignments', driver: uuid })}>{name}</Link>
      ),
    },
    {
      id: 'car',
      header: t('drivers.now'),
      cell: ({ uuid }) => {
        const own = assignmentAt(current.get(uuid) ?? [], now);
        return own && <Link href={paths.car(own.uuidCar).main}>{own.carName}</Link>;
      },
    },
    { id: 'phone', header: t('drivers.field.phone'), width: 170, cell: ({ phone }) => phone },
    ...(denial ? [] : (['key', 'licence'] as const)).map((field): Column<Driver> => ({
      id: field,
      header: t(`drivers.field.${field}`),
      width: 170,
      hideBelow: 'lg',
      cell: (driver) => driver[field],
    })),
    {
      id: 'actions',
      header: t('drivers.actions'),
      hideHeader: true,
      isSelfEvident: true,
      width: 130,
      cell: (driver) => (
        <Row>
          <Link href={withQuery(paths.reports, { by: 'day', driver: driver.uuid })}>
            {t('drivers.report')}
          </Link>
          <RowMenu
            name={driver.name}
            disabledReason={denial}
            onEdit={() => edit(driver)}
            onDelete={() => void removal.run({ uuid: driver.uuid })}
          />
        </Row>
      ),
    },
  ];
  const file = DRIVER_FIELDS.map((field): FileColumn<Driver> => ({
    header: t(`drivers.field.${field}`),
    width: 28,
    cell: (driver) => driver[field],
  }));
  return (
    <>
      <Toolbar end={<TableExportMenu name={t('drivers.title')} columns={file} rows={{ array: rows }} />}>
        <SearchField label={t('list.search')} value={search} onChange={(q) => changeParams({ q })} />
      </Toolbar>
      <Panel flush>
        <Table
          label={t('drivers.title')}
          columns={columns}
          rows={rows}
          rowKey={({ uuid }) => uuid}
          maxHeight={720}
          empty={<StateView kind="noMatches" onClear={() => changeParams({ q: '' })} />}
        />
      </Panel>
      {edited && <DriverDialog driver={edited} onClose={() => edit(undefined)} />}
      <WriteConfirmation
        danger
        write={removal}
        title={t('drivers.delete.title', {
          name: drivers.find(({ uuid }) => uuid === removal.args?.uuid)?.name ?? '',
        })}
        confirmLabel={t('rules.delete')}
      >
        {t('drivers.delete.text')}
      </WriteConfirmation>
    </>
  );
}
