import type { ReactNode } from 'react';
import { useT } from '#ui/i18n/useT';
import { Page } from '#ui/kit/Page';
import { PageHeader } from '#ui/kit/PageHeader';
import { LogView } from '#ui/logs/LogView';
import { UsersSectionTabs } from './UsersSectionTabs';

export function LogsPage(): ReactNode {
  const t = useT();
  return (
    <Page fill>
      <PageHeader title={t('logs.heading')} />
      <UsersSectionTabs />
      <LogView />
    </Page>
  );
}
