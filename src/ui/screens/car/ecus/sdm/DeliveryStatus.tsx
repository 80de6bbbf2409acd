import type { ReactNode } from 'react';
import { useT } from '#ui/i18n/useT';
import { Status } from '#ui/kit/Status';

export function DeliveryStatus({ isSent }: { isSent: boolean }): ReactNode {
  const t = useT();
  return (
    <Status tone={isSent ? 'ok' : 'warning'}>{t(isSent ? 'sdm.param.sent' : 'sdm.param.pending')}</Status>
  );
}
