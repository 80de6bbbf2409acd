import type { ReactNode } from 'react';
import { type Channel, type Delivery, listDeliveries } from '#api/endpoints/channels';
import { useFormat, useLabel, useT } from '#ui/kit/i18n/wording';
import { Panel } from '#ui/kit/Panel';
import { QueryView } from '#ui/kit/states/QueryView';
import { StateView } from '#ui/kit/states/StateView';
import { Status } from '#ui/kit/Status';
import { Pager } from '#ui/kit/tables/Pager';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';
import { usePages } from '#ui/kit/tables/usePages';
import type { Tone } from '#ui/kit/tone';

const TONES: Partial<Record<string, Tone>> = { SENT: 'ok', WAITING: 'warning', FAILED: 'danger' };

export function DeliveryLog({ channel: { uuid, name } }: { channel: Channel }): ReactNode {
  const [t, label, format] = [useT(), useLabel(), useFormat()];
  const pages = usePages(listDeliveries, { uuid }, { limit: 50, pollMs: 5000 });
  function outcome({ cause, detail, nextAttempt, isInDigest }: Delivery): string {
    const next =
      nextAttempt && cause && t('channels.nextAttempt', { time: format.time(nextAttempt, 'second') });
    return [cause && label('channels.cause.', cause), detail, next, isInDigest && t('channels.inDigest')]
      .filter(Boolean)
      .join(' · ');
  }
  const columns: Column<Delivery>[] = [
    {
      id: 'date',
      header: t('logs.date'),
      width: 170,
      cell: ({ created }) => format.dateTime(created, 'second'),
    },
    {
      id: 'what',
      header: t('export.event'),
      width: 220,
      isSelfEvident: true,
      cell: ({ ruleName }) => ruleName || t('channels.testMessage'),
    },
    {
      id: 'state',
      header: t('rules.state'),
      width: 150,
      isSelfEvident: true,
      cell: ({ state }) => (
        <Status tone={TONES[state] ?? 'neutral'}>{label('channels.state.', state)}</Status>
      ),
    },
    {
      id: 'attempts',
      header: t('channels.attempts'),
      width: 90,
      align: 'end',
      hideBelow: 'md',
      cell: ({ attempts }) => attempts,
    },
    {
      id: 'cause',
      header: t('logs.details'),
      isSelfEvident: true,
      cell: (row) => <span title={outcome(row)}>{outcome(row)}</span>,
    },
  ];
  return (
    <Panel flush title={t('channels.log.of', { name })} actions={<Pager {...pages} />}>
      <QueryView query={pages.query}>
        {({ array }) => (
          <Table
            label={t('channels.log')}
            columns={columns}
            rows={array}
            rowKey={(row) => row.uuid}
            empty={<StateView kind="empty" title={t('channels.log.empty')} />}
          />
        )}
      </QueryView>
    </Panel>
  );
}
