import type { ReactNode } from 'react';
import { getUser } from '#api/endpoints/users';
import type { User } from '#api/entities/user';
import { fullName } from '#domain/personName';
import { Gate } from '#ui/common/Gate';
import { NotFound } from '#ui/common/NotFound';
import { QueryView } from '#ui/common/QueryView';
import { useCurrentTab } from '#ui/hooks/useCurrentTab';
import { useLastLoaded } from '#ui/hooks/useLastLoaded';
import { useProfile } from '#ui/hooks/useProfile';
import { useQuery } from '#ui/hooks/useQuery';
import { useT } from '#ui/i18n/useT';
import { Banner } from '#ui/kit/Banner';
import { ButtonLink } from '#ui/kit/ButtonLink';
import { Page } from '#ui/kit/Page';
import { PageHeader } from '#ui/kit/PageHeader';
import { TabLinks } from '#ui/kit/TabLinks';
import { UserCarLinks } from '#ui/links/UserCarLinks';
import { LogView } from '#ui/logs/LogView';
import type { ScreenProps } from '#ui/shell/routes';
import { InfoTab } from './InfoTab';
import { PasswordTab } from './PasswordTab';
import { UserActions } from './UserActions';

function LogsTab({ user }: { user: User }): ReactNode {
  return <LogView uuidUser={user.uuid} />;
}

/** The first is the default. */
const TABS = [
  { path: 'info', Tab: InfoTab },
  { path: 'cars', Tab: UserCarLinks },
  { path: 'logs', Tab: LogsTab },
  { path: 'pwd', Tab: PasswordTab },
] as const;

export function UserPage({ item: uuid }: ScreenProps): ReactNode {
  const t = useT();
  const isOwn = useProfile().uuid === uuid;
  const query = useQuery(getUser, { uuid });
  // A refetch that fails must not take the form, and the edits in it, away.
  const known = useLastLoaded(query.data);
  const data = query.failure?.code === 'EUserNotFound' ? undefined : known;
  const tab = useCurrentTab(TABS);
  if (!tab) return <NotFound />;

  const tabs = TABS.map((other) => ({
    href: `/users/${uuid}/${other.path}`,
    label: t(`user.tab.${other.path}`),
    current: other === tab,
  }));
  return (
    <Gate
      needs={isOwn ? [] : ['administerGroup']}
      action={<ButtonLink href="/">{t('shell.notFound.action')}</ButtonLink>}
    >
      <QueryView
        query={{ ...query, data }}
        action={!isOwn && <ButtonLink href="/users">{t('users.toList')}</ButtonLink>}
      >
        {(user) => (
          <Page fill={tab.path === 'logs'}>
            <PageHeader
              title={fullName(user)}
              subtitle={isOwn ? t('user.ownProfile', { email: user.email }) : user.email}
              actions={<UserActions user={user} />}
            />
            {user.locked && <Banner tone="danger">{t('user.blocked.text')}</Banner>}
            <TabLinks label={t('user.tabs')} tabs={tabs} />
            <tab.Tab user={user} />
          </Page>
        )}
      </QueryView>
    </Gate>
  );
}
