import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { createCar } from '#api/endpoints/cars';
import { useWrite } from '#ui/hooks/useWrite';
import { useT } from '#ui/i18n/useT';
import { Page } from '#ui/kit/Page';
import { PageHeader } from '#ui/kit/PageHeader';
import { CarForm } from './CarForm';
import { NEW_CAR } from './carValues';

export function CreateCarPage(): ReactNode {
  const t = useT();
  const [, navigate] = useLocation();
  const write = useWrite(createCar, { isFailureShown: true });
  return (
    <Page>
      <PageHeader title={t('section.cars.create')} />
      <CarForm
        car={NEW_CAR}
        submitLabel={t('car.create')}
        cancelHref="/cars"
        save={(changes) => write.run({ ...NEW_CAR, ...changes })}
        onSaved={({ uuid }) => navigate(`/cars/${uuid}`, { replace: true })}
      />
    </Page>
  );
}
