import type { ReactNode } from 'react';
import { useConsole } from '#ui/hooks/useConsole';
import { useSnapshot } from '#ui/hooks/useSnapshot';
import { useT } from '#ui/i18n/useT';
import { Button } from '#ui/kit/Button';
import { Modal } from '#ui/kit/Modal';

export function ReauthorizationModal(): ReactNode {
  const t = useT();
  const { actor, signOut } = useConsole().session;
  const isRevoked = useSnapshot(actor).hasTag('revoked');
  return (
    <Modal
      open={isRevoked}
      role="alertdialog"
      size="sm"
      title={t('shell.reauthorize.title')}
      onClose={signOut}
      footer={
        <Button variant="primary" data-autofocus onClick={signOut}>
          {t('shell.reauthorize.action')}
        </Button>
      }
    >
      {t('shell.reauthorize.text')}
    </Modal>
  );
}
