import type { ReactNode } from 'react';
import type { User } from '#api/entities/user';
import { useFormat } from '#ui/i18n/useFormat';
import { useT } from '#ui/i18n/useT';
import { Identifier } from '#ui/kit/Identifier';
import { Panel } from '#ui/kit/Panel';
import { PropertyList } from '#ui/kit/PropertyList';
import { UserStatus } from './UserStatus';

export function UserFacts({ user }: { user: User }): ReactNode {
  const t = useT();
  const format = useFormat();
  const moment = (time: number): ReactNode => (time ? format.dateTime(time) : undefined);
  return (
    <Panel title={t('user.account')}>
      <PropertyList
        items={[
          { label: t('user.status'), value: <UserStatus locked={user.locked} /> },
          { label: t('user.created'), value: moment(user.created) },
          { label: t('user.updated'), value: moment(user.updated) },
          { label: 'UUID', value: <Identifier value={user.uuid} /> },
        ]}
      />
    </Panel>
  );
}
