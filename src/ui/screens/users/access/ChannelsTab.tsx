import { Pencil, Plus, ScrollText, Send, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Channel, deleteChannel, listChannels, testChannel } from '#api/endpoints/channels';
import type { User } from '#api/entities/user';
import { ChannelDialog } from '#ui/entities/channel/ChannelDialog';
import { Button } from '#ui/kit/Button';
import { useLasting, useQuery } from '#ui/kit/hooks/useQuery';
import { useWrite } from '#ui/kit/hooks/useWrite';
import { useT } from '#ui/kit/i18n/wording';
import { Row } from '#ui/kit/layout';
import { Menu } from '#ui/kit/Menu';
import { Panel } from '#ui/kit/Panel';
import { QueryView } from '#ui/kit/states/QueryView';
import { StateView } from '#ui/kit/states/StateView';
import { Status } from '#ui/kit/Status';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';
import { WriteConfirmation } from '#ui/kit/WriteConfirmation';
import { DeliveryLog } from './DeliveryLog';

export function ChannelsTab({ user }: { user: User }): ReactNode {
  const t = useT();
  const query = useLasting(useQuery(listChannels, {}));
  const test = useWrite(testChannel, { hasRetryKey: false });
  const removal = useWrite(deleteChannel, { needsConfirmation: true });
  const [edited, setEdited] = useState<{ channel?: Channel }>();
  const [shown, setShown] = useState<string>();
  const own = query.data?.array.filter(({ uuidOwner }) => uuidOwner === user.uuid) ?? [];
  const logged = own.find(({ uuid }) => uuid === shown) ?? own[0];

  function destination({ kind, url, email, isLinked }: Channel): ReactNode {
    if (kind !== 'TELEGRAM') return url || email || user.email;
    return (
      <Status tone={isLinked ? 'ok' : 'warning'}>
        {t(isLinked ? 'channels.linked' : 'channels.notLinked')}
      </Status>
    );
  }
  const actionsOf = (channel: Channel): ReactNode => (
    <Row justify="end">
      <Button
        size="sm"
        icon={Send}
        busy={test.isRunning && test.args?.uuid === channel.uuid}
        onClick={() => [setShown(channel.uuid), void test.run({ uuid: channel.uuid })]}
      >
        {t('channels.test')}
      </Button>
      <Menu
        iconOnly
        size="sm"
        label={t('channels.actions', { name: channel.name })}
        items={[
          { label: t('channels.log'), icon: ScrollText, onSelect: () => setShown(channel.uuid) },
          { label: t('channels.edit'), icon: Pencil, onSelect: () => setEdited({ channel }) },
          {
            label: t('rules.delete'),
            icon: Trash2,
            danger: true,
            onSelect: () => void removal.run({ uuid: channel.uuid }),
          },
        ]}
      />
    </Row>
  );
  const columns: Column<Channel>[] = [
    { id: 'name', header: t('rules.name'), cell: ({ name }) => name },
    {
      id: 'kind',
      header: t('channels.kind'),
      width: 120,
      isSelfEvident: true,
      cell: ({ kind }) => t(`channels.kind.${kind}`),
    },
    { id: 'to', header: t('places.to'), isSelfEvident: true, cell: destination },
    {
      id: 'actions',
      header: t('channels.test'),
      hideHeader: true,
      isSelfEvident: true,
      width: 190,
      cell: actionsOf,
    },
  ];
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setEdited({})}>
      {t('channels.add')}
    </Button>
  );
  return (
    <QueryView query={query}>
      {({ kindArray }) => (
        <>
          <Panel flush title={t('user.tab.channels')} actions={add}>
            <Table
              label={t('user.tab.channels')}
              columns={columns}
              rows={own}
              rowKey={({ uuid }) => uuid}
              selectedKey={logged?.uuid}
              onRowClick={({ uuid }) => setShown(uuid)}
              empty={
                <StateView
                  kind="empty"
                  icon={Send}
                  title={t('channels.empty')}
                  text={t('channels.empty.text')}
                />
              }
            />
          </Panel>
          {logged && <DeliveryLog channel={logged} />}
          {edited && <ChannelDialog {...edited} kinds={kindArray} onClose={() => setEdited(undefined)} />}
          <WriteConfirmation
            danger
            write={removal}
            title={t('channels.delete.title', {
              name: own.find(({ uuid }) => uuid === removal.args?.uuid)?.name ?? '',
            })}
            confirmLabel={t('rules.delete')}
          >
            {t('channels.delete.text')}
          </WriteConfirmation>
        </>
      )}
    </QueryView>
  );
}
