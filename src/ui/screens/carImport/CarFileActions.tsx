import { Upload } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useAccess } from '#ui/hooks/useAccess';
import { useT } from '#ui/i18n/useT';
import { GuardedLink } from '#ui/common/GuardedLink';
import { CarsExport } from './CarsExport';

/** Export and import, for the header of the cars list. */
export function CarFileActions(props: ComponentProps<typeof CarsExport>): ReactNode {
  const t = useT();
  const denial = useAccess().reason('administerGroup');
  return (
    <>
      <CarsExport {...props} />
      <GuardedLink icon={Upload} href="/cars/import" disabledReason={denial}>
        {t('import.open')}
      </GuardedLink>
    </>
  );
}
