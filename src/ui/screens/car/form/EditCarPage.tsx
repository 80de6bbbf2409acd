import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { getCar, updateCar } from '#api/endpoints/cars';
import { carName } from '#ui/cars/carName';
import { Gate } from '#ui/common/Gate';
import { QueryView } from '#ui/common/QueryView';
import { useAccess } from '#ui/hooks/useAccess';
import { useLastLoaded } from '#ui/hooks/useLastLoaded';
import { useQuery } from '#ui/hooks/useQuery';
import { useWrite } from '#ui/hooks/useWrite';
import { useT } from '#ui/i18n/useT';
import { ButtonLink } from '#ui/kit/ButtonLink';
import { Page } from '#ui/kit/Page';
import { PageHeader } from '#ui/kit/PageHeader';
import type { ScreenProps } from '#ui/shell/routes';
import { CarForm } from './CarForm';

export function EditCarPage({ item: uuid }: ScreenProps): ReactNode {
  const t = useT();
  const [, navigate] = useLocation();
  const query = useQuery(getCar, { uuid });
  // A refetch that fails must not take the form, and the edits in it, away.
  const known = useLastLoaded(query.data);
  const write = useWrite(updateCar, { isFailureShown: true });
  const access = useAccess(known?.rights);
  return (
    <QueryView
      query={{ ...query, data: known }}
      action={<ButtonLink href="/cars">{t('car.toList')}</ButtonLink>}
    >
      {(car) => (
        <Page>
          <PageHeader title={carName(car)} subtitle={t('car.edit.subtitle')} />
          <Gate
            needs={['editCar']}
            rights={car.rights}
            action={<ButtonLink href={`/cars/${uuid}`}>{t('logs.toCar')}</ButtonLink>}
          >
            <CarForm
              car={car}
              lockReason={access.reason('editManufacturerFields')}
              submitLabel={t('car.save')}
              cancelHref={`/cars/${uuid}`}
              save={(changes) => write.update(getCar, { uuid }, changes)}
              onSaved={() => navigate(`/cars/${uuid}`, { replace: true })}
            />
          </Gate>
        </Page>
      )}
    </QueryView>
  );
}
