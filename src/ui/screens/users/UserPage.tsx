import type { ComponentType, ReactNode } from 'react';
import { getUser } from '#api/endpoints/users';
import type { User } from '#api/entities/user';
import type { Feature } from '#api/features';
import { fullName } from '#domain/personName';
import { USER_CAR } from '#ui/entities/link/linkKinds';
import { LinkList } from '#ui/entities/link/LinkList';
import { LogView } from '#ui/entities/log/LogView';
import { Banner } from '#ui/kit/Banner';
import { ButtonLink } from '#ui/kit/Button';
import { useIsOffered, useProfile } from '#ui/kit/hooks/useAccess';
import { useLastLoaded, useQuery } from '#ui/kit/hooks/useQuery';
import { useT } from '#ui/kit/i18n/wording';
import { Page, PageHeader } from '#ui/kit/Page';
import { type ScreenProps, useCurrentTab, useItemName } from '#ui/kit/routing';
import { FeatureGate, Gate, NotFound } from '#ui/kit/states/Gate';
import { QueryView } from '#ui/kit/states/QueryView';
import { TabLinks } from '#ui/kit/TabLinks';
import { paths } from '#ui/paths';
import { ChannelsTab } from './access/ChannelsTab';
import { SecurityTab } from './access/SecurityTab';
import { TokensTab } from './access/TokensTab';
import { InfoTab } from './InfoTab';
import { PasswordTab } from './PasswordTab';
import { UserActions } from './UserActions';

function UserCarLinks({ user }: { user: User }): ReactNode {
  return <LinkList kind={USER_CAR} end={{ side: 'holder', uuid: user.uuid, name: fullName(user) }} />;
}

function LogsTab({ user }: { user: User }): ReactNode {
  return <LogView uuidUser={user.uuid} />;
}

interface UserTab {
  path: Exclude<keyof ReturnType<typeof paths.user>, 'main'>;
  Tab: ComponentType<{ user: User }>;
  feature?: Feature;
  /** Only in one's own profile. */
  isPrivate?: boolean;
}

/** The first is the default. */
const TABS: readonly UserTab[] = [
  { path: 'info', Tab: InfoTab },
  { path: 'cars', Tab: UserCarLinks },
  { path: 'logs', Tab: LogsTab },
  { path: 'pwd', Tab: PasswordTab },
  { path: 'security', Tab: SecurityTab, feature: 'security' },
  { path: 'channels', Tab: ChannelsTab, feature: 'rules', isPrivate: true },
  { path: 'tokens', Tab: TokensTab, feature: 'tokens', isPrivate: true },
];

export function UserPage({ item: uuid }: ScreenProps): ReactNode {
  const t = useT();
  const isOwn = useProfile().uuid === uuid;
  const query = useQuery(getUser, { uuid });
  // A refetch that fails must not take the form, and the edits in it, away.
  const known = useLastLoaded(query.data);
  const data = query.failure?.code === 'EUserNotFound' ? undefined : known;
  useItemName(data && fullName(data));
  const isOffered = useIsOffered();
  const tab = useCurrentTab(TABS);
  if (!tab) return <NotFound />;

  const tabs = TABS.filter((other) => isOffered(other) && (isOwn || !other.isPrivate)).map((other) => ({
    href: paths.user(uuid)[other.path],
    label: t(`user.tab.${other.path}`),
    current: other === tab,
  }));
  return (
    <Gate
      needs={isOwn ? [] : ['administerGroup']}
      action={<ButtonLink href={paths.home}>{t('shell.notFound.action')}</ButtonLink>}
    >
      <QueryView
        query={{ ...query, data }}
        action={!isOwn && <ButtonLink href={paths.users.main}>{t('users.toList')}</ButtonLink>}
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
            <FeatureGate feature={tab.feature}>
              {isOwn || !tab.isPrivate ? <tab.Tab user={user} /> : <Banner>{t('user.private')}</Banner>}
            </FeatureGate>
          </Page>
        )}
      </QueryView>
    </Gate>
  );
}
