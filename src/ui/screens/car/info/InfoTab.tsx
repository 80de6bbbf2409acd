import type { ReactNode } from 'react';
import type { Car } from '#api/entities/car';
import { Gate } from '#ui/common/Gate';
import { useT } from '#ui/i18n/useT';
import { Panel } from '#ui/kit/Panel';
import { CommandsPanel } from '../commands/CommandsPanel';
import { CarData } from './CarData';
import { MainValues } from './MainValues';
import { Problems } from './Problems';

export function InfoTab({ car }: { car: Car }): ReactNode {
  const t = useT();
  return (
    <>
      <Gate needs={['seeState']} rights={car.rights}>
        <Problems car={car} />
        <Panel title={t('car.now')}>
          <MainValues uuid={car.uuid} />
        </Panel>
      </Gate>
      <CommandsPanel car={car} />
      <CarData car={car} />
    </>
  );
}
