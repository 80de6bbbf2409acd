import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { deleteCertificate } from '#api/endpoints/certificates';
import { WriteConfirmation } from '#ui/common/WriteConfirmation';
import { useWrite } from '#ui/hooks/useWrite';
import { useT } from '#ui/i18n/useT';
import { Button } from '#ui/kit/Button';

export function DeleteCertificate({ imei, onDeleted }: { imei: string; onDeleted: () => void }): ReactNode {
  const t = useT();
  const [, navigate] = useLocation();
  const write = useWrite(deleteCertificate, { needsConfirmation: true });

  async function remove(): Promise<void> {
    if (!(await write.run({ imei })).ok) return;
    onDeleted();
    navigate('/certificates', { replace: true });
  }

  return (
    <>
      <Button icon={Trash2} onClick={() => void remove()}>
        {t('certificates.delete')}
      </Button>
      <WriteConfirmation
        danger
        write={write}
        title={t('certificates.delete.title', { imei })}
        confirmLabel={t('certificates.delete')}
      >
        {t('certificates.delete.text')}
      </WriteConfirmation>
    </>
  );
}
