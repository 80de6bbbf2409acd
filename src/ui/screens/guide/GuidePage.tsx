import { BookOpen, ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import { QueryView } from '#ui/common/QueryView';
import { useConsole } from '#ui/hooks/useConsole';
import { useUrlParams } from '#ui/hooks/useUrlParams';
import { useT } from '#ui/i18n/useT';
import { Banner } from '#ui/kit/Banner';
import { Page } from '#ui/kit/Page';
import { PageHeader } from '#ui/kit/PageHeader';
import { StateView } from '#ui/kit/StateView';
import { TabLinks } from '#ui/kit/TabLinks';
import { usePreferences } from '#ui/shell/preferences';
import { ManualView } from './ManualView';
import { useTextFile } from './useTextFile';

function MarkdownManual({ id, url }: { id: string; url: string }): ReactNode {
  return (
    <QueryView query={useTextFile(url)}>{(text) => <ManualView id={id} url={url} text={text} />}</QueryView>
  );
}

function PdfManual({ title, url }: { title: string; url: string }): ReactNode {
  const t = useT();
  const link = (
    <a href={url} target="_blank" rel="noreferrer">
      {t('guide.openPdf')} <ExternalLink size={14} aria-hidden />
    </a>
  );
  return <StateView kind="empty" icon={BookOpen} title={title} action={link} />;
}

export function GuidePage(): ReactNode {
  const t = useT();
  const { manuals } = useConsole().config;
  const { language } = usePreferences();
  const [params] = useUrlParams();
  const manual = manuals.find(({ id }) => id === params.get('manual')) ?? manuals[0];
  if (!manual)
    return <StateView kind="empty" icon={BookOpen} title={t('guide.none')} text={t('guide.none.text')} />;

  const url = new URL(manual.url[language], document.baseURI);
  const tabs = manuals.map((other) => ({
    href: `/guide?${new URLSearchParams({ manual: other.id })}`,
    label: other.title[language],
    current: other === manual,
  }));
  return (
    <Page>
      <PageHeader title={t('section.guide')} />
      <TabLinks label={t('guide.manuals')} tabs={tabs} />
      {manual.isSample && <Banner title={t('guide.sample')}>{t('guide.sample.text')}</Banner>}
      {/\.pdf$/i.test(url.pathname) ? (
        <PdfManual title={manual.title[language]} url={url.href} />
      ) : (
        <MarkdownManual key={url.href} id={manual.id} url={url.href} />
      )}
    </Page>
  );
}
