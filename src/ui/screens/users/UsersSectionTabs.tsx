import type { ReactNode } from 'react';
import { useT } from '#ui/i18n/useT';
import { TabLinks } from '#ui/kit/TabLinks';

export function UsersSectionTabs(): ReactNode {
  const t = useT();
  const tabs = [
    { href: '/users', label: t('section.users') },
    { href: '/users-groups', label: t('users.tab.groups') },
    { href: '/users/logs', label: t('logs.title') },
  ];
  return <TabLinks label={t('users.sectionTabs')} tabs={tabs} />;
}
