import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useT } from '#ui/i18n/useT';
import { TabLinks } from '#ui/kit/TabLinks';

export function CarsSectionTabs(): ReactNode {
  const t = useT();
  const [path] = useLocation();
  const tabs = [
    { href: '/cars', label: t('cars.tab.list'), current: path === '/' || undefined },
    { href: '/cars-groups', label: t('users.tab.groups') },
  ];
  return <TabLinks label={t('cars.sectionTabs')} tabs={tabs} />;
}
