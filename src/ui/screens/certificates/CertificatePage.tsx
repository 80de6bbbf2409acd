import type { ReactNode } from 'react';
import { listCertificates } from '#api/endpoints/certificates';
import { QueryView } from '#ui/common/QueryView';
import { useLasting } from '#ui/hooks/useLasting';
import { useQuery } from '#ui/hooks/useQuery';
import { useT } from '#ui/i18n/useT';
import { ButtonLink } from '#ui/kit/ButtonLink';
import { StateView } from '#ui/kit/StateView';
import type { ScreenProps } from '#ui/shell/routes';
import { CertificateEditor } from './CertificateEditor';
import { firstOf, oneCertificate } from './oneCertificate';

/** Without an IMEI, a new certificate. */
export function CertificatePage({ item: imei }: ScreenProps): ReactNode {
  const t = useT();
  const query = useLasting(useQuery(listCertificates, imei ? oneCertificate(imei) : undefined));
  if (!imei) return <CertificateEditor />;

  const toList = <ButtonLink href="/certificates">{t('certificates.toList')}</ButtonLink>;
  return (
    <QueryView query={query} action={toList}>
      {(reply) => {
        const stored = firstOf(reply, imei);
        return stored ? (
          <CertificateEditor key={imei} stored={stored} />
        ) : (
          <StateView kind="failed" code="ECertificateNotFound" action={toList} />
        );
      }}
    </QueryView>
  );
}
