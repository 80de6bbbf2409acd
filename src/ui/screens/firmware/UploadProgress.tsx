import type { ReactNode } from 'react';
import { useStore } from '#ui/hooks/useStore';
import type { Writer } from '#ui/hooks/useWrite';
import { useT } from '#ui/i18n/useT';
import { Modal } from '#ui/kit/Modal';
import { Progress } from '#ui/kit/Progress';

export function UploadProgress({
  write,
}: {
  write: Pick<Writer<{ fileName: string }, unknown>, 'args' | 'progress' | 'cancel'>;
}): ReactNode {
  const t = useT();
  const share = useStore(write.progress);
  return (
    <Modal size="sm" title={t('firmware.uploading')} onClose={write.cancel}>
      <Progress
        label={write.args?.fileName ?? ''}
        value={share}
        onCancel={share < 1 ? write.cancel : undefined}
      />
    </Modal>
  );
}
