import { Compass } from 'lucide-react';
import type { ReactNode } from 'react';
import { useT } from '#ui/i18n/useT';
import { ButtonLink } from '#ui/kit/ButtonLink';
import { StateView } from '#ui/kit/StateView';

export function NotFound(): ReactNode {
  const t = useT();
  return (
    <>
      <h1 className="visually-hidden">{t('shell.notFound.title')}</h1>
      <StateView
        kind="empty"
        icon={Compass}
        title={t('shell.notFound.title')}
        text={t('shell.notFound.text')}
        action={<ButtonLink href="/">{t('shell.notFound.action')}</ButtonLink>}
      />
    </>
  );
}
