import type { ReactNode } from 'react';
import { getCar } from '#api/endpoints/cars';
import { Gate } from '#ui/common/Gate';
import { NotFound } from '#ui/common/NotFound';
import { QueryView } from '#ui/common/QueryView';
import { useCurrentTab } from '#ui/hooks/useCurrentTab';
import { useQuery } from '#ui/hooks/useQuery';
import { useT } from '#ui/i18n/useT';
import { ButtonLink } from '#ui/kit/ButtonLink';
import { Page } from '#ui/kit/Page';
import { TabLinks } from '#ui/kit/TabLinks';
import { Recoverable } from '#ui/shell/Recoverable';
import type { ScreenProps } from '#ui/shell/routes';
import styles from './CarPage.module.css';
import { CarStrip } from './CarStrip';
import { CAR_TABS } from './carTabs';

export function CarPage({ item: uuid }: ScreenProps): ReactNode {
  const t = useT();
  const query = useQuery(getCar, { uuid });
  const tab = useCurrentTab(CAR_TABS);
  if (!tab) return <NotFound />;

  const tabs = CAR_TABS.map((other) => ({
    href: `/cars/${uuid}/${other.path}`,
    label: t(other.name),
    current: other === tab,
  }));
  return (
    <QueryView query={query} action={<ButtonLink href="/cars">{t('car.toList')}</ButtonLink>}>
      {(car) => (
        <>
          <div className={styles.top}>
            <CarStrip car={car} />
            <TabLinks label={t('car.tabs')} tabs={tabs} />
          </div>
          <div key={tab.path} className={styles.tab}>
            <Page fill={tab.fills}>
              <Gate needs={tab.needs} rights={car.rights}>
                <Recoverable>
                  <tab.Tab car={car} />
                </Recoverable>
              </Gate>
            </Page>
          </div>
        </>
      )}
    </QueryView>
  );
}
