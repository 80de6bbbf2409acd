import type { ReactNode } from 'react';
import type { Car } from '#api/entities/car';
import { Gate } from '#ui/common/Gate';
import { useT } from '#ui/i18n/useT';
import { Identifier } from '#ui/kit/Identifier';
import { Panel } from '#ui/kit/Panel';
import { PropertyList } from '#ui/kit/PropertyList';
import { RemoteControl } from '../commands/RemoteControl';
import styles from './InfoTab.module.css';
import { MainValues } from './MainValues';

export function InfoTab({ car }: { car: Car }): ReactNode {
  const t = useT();
  const identifiers = (['vin', 'imei', 'tid', 'phone', 'namiCode'] as const).map((field) => ({
    label: t(`car.field.${field}`),
    value: <Identifier value={car[field] || undefined} />,
  }));
  return (
    <div className={styles.grid}>
      <Panel title={t('car.now')}>
        <Gate needs={['seeState']} rights={car.rights}>
          <MainValues uuid={car.uuid} />
        </Gate>
      </Panel>
      <Panel title={t('car.commands')}>
        <RemoteControl car={car} />
      </Panel>
      <Panel title={t('car.data')}>
        <PropertyList items={[{ label: t('car.field.model'), value: car.model }, ...identifiers]} />
      </Panel>
    </div>
  );
}
