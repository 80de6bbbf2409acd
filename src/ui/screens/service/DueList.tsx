import { Wrench } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { Link } from 'wouter';
import { type DueWork, listDueWork } from '#api/endpoints/service';
import { ENDLESS } from '#domain/drivers/shifts';
import type { FileColumn } from '#domain/tables/cells';
import { useDueWords } from '#ui/entities/service/useDueWords';
import { Button } from '#ui/kit/Button';
import { denialText } from '#ui/kit/hooks/useAccess';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useFormat, useLabel, useT } from '#ui/kit/i18n/wording';
import { Panel } from '#ui/kit/Panel';
import { QueryView } from '#ui/kit/states/QueryView';
import { StateView } from '#ui/kit/states/StateView';
import { Status } from '#ui/kit/Status';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';
import { TableExportMenu } from '#ui/kit/tables/TableExportMenu';
import { useSharedColumns } from '#ui/kit/tables/useSharedColumns';
import type { Tone } from '#ui/kit/tone';
import { paths } from '#ui/paths';
import { OdometerDialog, RecordDialog } from './workDialogs';

const STATES = ['OVERDUE', 'SOON', 'OK'];
const TONES: Tone[] = ['danger', 'warning', 'ok'];

export function DueList({ uuidCar }: { uuidCar: string }): ReactNode {
  const [t, label, format] = [useT(), useLabel(), useFormat()];
  const dueWords = useDueWords();
  const { time } = useSharedColumns();
  const query = useQuery(listDueWork, { uuidCar });
  const works = query.data?.array;
  const rows = useMemo(
    () =>
      (works ?? []).toSorted(
        (a, b) =>
          STATES.indexOf(a.state) - STATES.indexOf(b.state) ||
          (a.expected ?? ENDLESS) - (b.expected ?? ENDLESS),
      ),
    [works],
  );
  const [recorded, record] = useState<DueWork>();
  const [read, enterReading] = useState<DueWork>();
  const denialFor = ({ mayRecord }: DueWork): string | undefined =>
    mayRecord ? undefined : denialText({ kind: 'right', name: 'write' }, t);

  const columns: Column<DueWork>[] = [
    {
      id: 'car',
      header: t('logs.car'),
      cell: (work) => <Link href={paths.car(work.uuidCar).main}>{work.carName}</Link>,
    },
    { id: 'plan', header: t('service.work'), isSelfEvident: true, cell: ({ planName }) => planName },
    {
      id: 'state',
      header: t('rules.state'),
      width: 130,
      isSelfEvident: true,
      cell: ({ state }) => (
        <Status tone={TONES[STATES.indexOf(state)] ?? 'neutral'}>{label('service.state.', state)}</Status>
      ),
    },
    { id: 'left', header: t('service.term'), width: 290, isSelfEvident: true, cell: dueWords },
    {
      id: 'expected',
      header: t('service.expected'),
      width: 130,
      cell: ({ expected, state }) => expected && state !== 'OVERDUE' && format.date(expected),
    },
    {
      id: 'odometer',
      header: t('service.odometer'),
      width: 130,
      align: 'end',
      cell: (work) => (
        <Button size="sm" variant="ghost" disabledReason={denialFor(work)} onClick={() => enterReading(work)}>
          {work.odometer === undefined
            ? t('service.odometer.enter')
            : format.quantity(work.odometer, 'km', 0)}
        </Button>
      ),
    },
    {
      id: 'record',
      header: t('service.record'),
      hideHeader: true,
      isSelfEvident: true,
      width: 160,
      cell: (work) => (
        <Button size="sm" disabledReason={denialFor(work)} onClick={() => record(work)}>
          {t('service.record')}
        </Button>
      ),
    },
  ];
  const file: FileColumn<DueWork>[] = [
    { header: t('logs.car'), width: 28, cell: ({ carName }) => carName },
    { header: t('service.work'), width: 28, cell: ({ planName }) => planName },
    { header: t('rules.state'), cell: ({ state }) => label('service.state.', state) },
    { header: t('service.term'), width: 44, cell: dueWords },
    time(t('service.expected'), ({ expected = 0 }) => expected),
    { header: `${t('service.odometer')}, ${t('unit.km')}`, cell: ({ odometer }) => odometer },
  ];
  const count = (state: string): number => rows.filter((work) => work.state === state).length;
  const hasRows = rows.length > 0;
  return (
    <Panel
      flush
      fill
      title={hasRows && t('service.counts', { overdue: count('OVERDUE'), soon: count('SOON') })}
      actions={hasRows && <TableExportMenu name={t('service.title')} columns={file} rows={{ array: rows }} />}
    >
      <QueryView query={query}>
        {() => (
          <Table
            fill
            label={t('service.view.due')}
            columns={columns}
            rows={rows}
            rowKey={(work) => work.uuidCar + work.uuidPlan}
            empty={
              <StateView
                kind="empty"
                icon={Wrench}
                title={t('service.empty')}
                text={t('service.empty.text')}
              />
            }
          />
        )}
      </QueryView>
      {recorded && <RecordDialog work={recorded} onClose={() => record(undefined)} />}
      {read && <OdometerDialog work={read} onClose={() => enterReading(undefined)} />}
    </Panel>
  );
}
