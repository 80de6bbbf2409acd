import type { ReactNode } from 'react';
import { useConsole } from '#ui/hooks/useConsole';
import { useNow } from '#ui/hooks/useNow';
import { useSnapshot } from '#ui/hooks/useSnapshot';
import { useT } from '#ui/i18n/useT';
import { Button } from '#ui/kit/Button';
import { Status } from '#ui/kit/Status';
import styles from './Layout.module.css';

const TONES = { live: 'ok', connecting: 'neutral', reconnecting: 'warning', off: 'danger' } as const;

export function ConnectionIndicator(): ReactNode {
  const t = useT();
  const { socket, unreadableFrames } = useConsole().live;
  const skipped = useNow(unreadableFrames);
  const snapshot = useSnapshot(socket);
  const pending = snapshot.context.hasDropped ? 'reconnecting' : 'connecting';
  const state = (['live', 'off'] as const).find((tag) => snapshot.hasTag(tag)) ?? pending;
  return (
    <div className={styles.connection} data-state={state}>
      <span role="status">
        <Status tone={TONES[state]}>
          <span className={styles.connectionWord}>{t(`shell.connection.${state}`)}</span>
        </Status>
      </span>
      {skipped > 0 && <small>{t('shell.connection.skipped', { count: skipped })}</small>}
      {state === 'off' && (
        <Button size="sm" onClick={() => socket.send({ type: 'RECONNECT' })}>
          {t('shell.connection.reconnect')}
        </Button>
      )}
    </div>
  );
}
