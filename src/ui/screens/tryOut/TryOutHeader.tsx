import type { ReactNode } from 'react';
import { useT } from '#ui/i18n/useT';
import { PageHeader } from '#ui/kit/PageHeader';
import { TabLinks } from '#ui/kit/TabLinks';

export function TryOutHeader(): ReactNode {
  const t = useT();
  const tabs = [
    { href: '/test', label: t('section.test') },
    { href: '/test-ws', label: t('section.testWs') },
  ];
  return (
    <>
      <PageHeader title={t('tryOut.title')} subtitle={t('tryOut.subtitle')} />
      <TabLinks label={t('tryOut.title')} tabs={tabs} />
    </>
  );
}
