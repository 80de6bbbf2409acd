import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { getCar } from '#api/endpoints/cars';
import { carName } from '#ui/cars/carName';
import { Gate } from '#ui/common/Gate';
import { QueryView } from '#ui/common/QueryView';
import { useQuery } from '#ui/hooks/useQuery';
import { useT } from '#ui/i18n/useT';
import { ButtonLink } from '#ui/kit/ButtonLink';
import { Page } from '#ui/kit/Page';
import { PageHeader } from '#ui/kit/PageHeader';
import type { ScreenProps } from '#ui/shell/routes';
import { LogView } from './LogView';

export function CarLogPage({ item: uuid }: ScreenProps): ReactNode {
  const t = useT();
  const query = useQuery(getCar, { uuid });
  return (
    <QueryView query={query} action={<ButtonLink href="/cars">{t('car.toList')}</ButtonLink>}>
      {(car) => (
        <Page fill>
          <PageHeader
            title={carName(car)}
            subtitle={t('logs.heading')}
            actions={
              <ButtonLink href={`/cars/${uuid}`} icon={ArrowLeft}>
                {t('logs.toCar')}
              </ButtonLink>
            }
          />
          <Gate needs={['seeCarLogs']} rights={car.rights}>
            <LogView uuidCar={uuid} />
          </Gate>
        </Page>
      )}
    </QueryView>
  );
}
