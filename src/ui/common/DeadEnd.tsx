import type { ReactNode } from 'react';
import { useT } from '#ui/i18n/useT';
import { ButtonLink } from '#ui/kit/ButtonLink';

/** Gives a page that has nothing to show a heading for screen readers, and a way to the main page. */
export function DeadEnd({ heading }: { heading: string }): ReactNode {
  const t = useT();
  return (
    <>
      <h1 className="visually-hidden">{heading}</h1>
      <ButtonLink href="/">{t('shell.notFound.action')}</ButtonLink>
    </>
  );
}
