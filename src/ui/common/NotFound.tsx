import { Compass } from 'lucide-react';
import type { ReactNode } from 'react';
import { useT } from '#ui/i18n/useT';
import { StateView } from '#ui/kit/StateView';
import { DeadEnd } from './DeadEnd';

export function NotFound(): ReactNode {
  const t = useT();
  const title = t('shell.notFound.title');
  return (
    <StateView
      kind="empty"
      icon={Compass}
      title={title}
      text={t('shell.notFound.text')}
      action={<DeadEnd heading={title} />}
    />
  );
}
