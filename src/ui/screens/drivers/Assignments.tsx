import { KeyRound, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { type Assignment, deleteAssignment, type Driver, listAssignments } from '#api/endpoints/drivers';
import { MINUTE_S } from '#domain/constants';
import { shiftsOf } from '#domain/drivers/shifts';
import { fromLocalText } from '#domain/period';
import { CarsPicker } from '#ui/entities/car/CarsPicker';
import { momentAddress } from '#ui/entities/place/placeLinks';
import { Banner } from '#ui/kit/Banner';
import { ButtonLink } from '#ui/kit/Button';
import { FormGrid } from '#ui/kit/forms/formLayout';
import { useAccess } from '#ui/kit/hooks/useAccess';
import { useUrlParams } from '#ui/kit/hooks/useUrlParams';
import { useWrite } from '#ui/kit/hooks/useWrite';
import { localZone } from '#ui/kit/i18n/localZone';
import { useFormat, useT } from '#ui/kit/i18n/wording';
import { Row } from '#ui/kit/layout';
import { Panel } from '#ui/kit/Panel';
import { SelectField } from '#ui/kit/SelectField';
import { QueryView } from '#ui/kit/states/QueryView';
import { StateView } from '#ui/kit/states/StateView';
import { Pager } from '#ui/kit/tables/Pager';
import { RowMenu } from '#ui/kit/tables/RowMenu';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';
import { usePages } from '#ui/kit/tables/usePages';
import { TextField } from '#ui/kit/TextField';
import { WriteConfirmation } from '#ui/kit/WriteConfirmation';
import { paths } from '#ui/paths';
import { AssignmentDialog } from './AssignmentDialog';

const PAGE_SIZE = 100;

/** A plate and a time narrow it to one name. */
export function Assignments({ drivers }: { drivers: readonly Driver[] }): ReactNode {
  const [t, format] = [useT(), useFormat()];
  const [params, setParams] = useUrlParams();
  const [uuidCar = '', uuidDriver = '', typed = ''] = ['car', 'driver', 'at'].map(
    (name) => params.get(name) ?? '',
  );
  const moment = fromLocalText(typed);
  const pages = usePages(
    listAssignments,
    { uuidCar, uuidDriver, ...(moment !== undefined && { start: moment, stop: moment + MINUTE_S }) },
    { limit: PAGE_SIZE },
  );
  const denial = useAccess().reason('administerGroup');
  const removal = useWrite(deleteAssignment, { needsConfirmation: true });
  const [edited, edit] = useState<Assignment>();
  const found = pages.query.data?.array;

  const columns: Column<Assignment>[] = [
    { id: 'driver', header: t('reports.column.driver'), cell: ({ driverName }) => driverName },
    {
      id: 'car',
      header: t('logs.car'),
      cell: (row) => <Link href={paths.car(row.uuidCar).main}>{row.carName}</Link>,
    },
    { id: 'start', header: t('assignments.start'), width: 160, cell: ({ start }) => format.dateTime(start) },
    {
      id: 'stop',
      header: t('assignments.stop'),
      width: 160,
      cell: ({ stop }) => (stop ? format.dateTime(stop) : t('assignments.endless')),
    },
    {
      id: 'source',
      header: t('assignments.source'),
      width: 120,
      isSelfEvident: true,
      cell: ({ isByKey }) => (
        <Row gap={1}>
          {isByKey && <KeyRound size={14} aria-hidden />}
          {t(isByKey ? 'assignments.byKey' : 'assignments.byHand')}
        </Row>
      ),
    },
    {
      id: 'actions',
      header: t('drivers.actions'),
      hideHeader: true,
      isSelfEvident: true,
      width: 56,
      cell: (row) => (
        <RowMenu
          name={row.driverName}
          disabledReason={denial}
          onEdit={() => edit(row)}
          onDelete={() => void removal.run({ uuid: row.uuid })}
        />
      ),
    },
  ];

  function answer(): ReactNode {
    if (!found || !uuidCar || uuidDriver || moment === undefined) return null;
    const names = new Set(
      shiftsOf(found.toReversed(), { start: moment, stop: moment + MINUTE_S }).flatMap(
        ({ by }) => by?.driverName ?? [],
      ),
    );
    return (
      <Banner
        tone={names.size > 0 ? 'ok' : 'neutral'}
        title={[...names].join(', ') || t('assignments.nobody')}
        action={
          <ButtonLink size="sm" href={momentAddress(uuidCar, { start: moment, stop: moment })}>
            {t('visits.onTrack')}
          </ButtonLink>
        }
      >
        {format.dateTime(moment)}
      </Banner>
    );
  }

  return (
    <>
      <FormGrid columns={3}>
        <CarsPicker single value={uuidCar ? [uuidCar] : []} onChange={([car]) => setParams({ car })} />
        <TextField
          type="datetime-local"
          name="at"
          label={t('assignments.at')}
          hint={localZone()}
          value={typed}
          onChange={(at) => setParams({ at })}
        />
        <SelectField
          name="driver"
          label={t('reports.column.driver')}
          value={uuidDriver}
          onChange={(driver) => setParams({ driver })}
          options={[
            { value: '', label: t('reports.anyDriver') },
            ...drivers.map(({ uuid, name }) => ({ value: uuid, label: name })),
          ]}
        />
      </FormGrid>
      {answer()}
      <Panel flush actions={(pages.back ?? pages.forward) && <Pager {...pages} />}>
        <QueryView query={pages.query}>
          {({ array }) => (
            <Table
              key={pages.page}
              label={t('drivers.view.assignments')}
              columns={columns}
              rows={array}
              rowKey={({ uuid }) => uuid}
              maxHeight={720}
              empty={<StateView kind="empty" icon={SearchX} title={t('assignments.empty')} />}
            />
          )}
        </QueryView>
      </Panel>
      {edited && <AssignmentDialog drivers={drivers} given={edited} onClose={() => edit(undefined)} />}
      <WriteConfirmation
        danger
        write={removal}
        title={t('assignments.delete.title')}
        confirmLabel={t('rules.delete')}
      >
        {t('assignments.delete.text')}
      </WriteConfirmation>
    </>
  );
}
