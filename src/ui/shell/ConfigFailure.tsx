import type { ReactNode } from 'react';
import { useT } from '#ui/i18n/useT';
import { Button } from '#ui/kit/Button';
import styles from './Standalone.module.css';

interface Props {
  problem: { kind: 'unreachable' | 'notJson' | 'field'; field?: string };
}

export function ConfigFailure({ problem: { kind, field = '' } }: Props): ReactNode {
  const t = useT();
  return (
    <main className={styles.page}>
      <h1>{t('app.config.title')}</h1>
      <p>{t(`app.config.${kind}`, { field })}</p>
      <Button onClick={() => location.reload()}>{t('app.reload')}</Button>
    </main>
  );
}
