import type { ReactNode } from 'react';
import type { Car } from '#api/entities/car';
import { useT } from '#ui/i18n/useT';
import { Stack } from '#ui/kit/Stack';
import { CarFirmware } from '#ui/screens/firmware/CarFirmware';
import { EcuPage } from '../EcuPage';
import styles from '../Ecus.module.css';
import { ModulesPanel } from './ModulesPanel';
import { ParamsPanel } from './ParamsPanel';
import { RawCommandPanel } from './RawCommandPanel';
import own from './Sdm.module.css';

export function SdmPage({ car }: { car: Car }): ReactNode {
  const t = useT();
  return (
    <EcuPage car={car} name="SDM">
      <div className={own.columns}>
        <Stack>
          <ParamsPanel car={car} />
          <RawCommandPanel car={car} />
        </Stack>
        <ModulesPanel uuidCar={car.uuid} />
      </div>
      <CarFirmware car={car} />
      <h2 className={styles.title}>{t('sdm.diagnostics')}</h2>
    </EcuPage>
  );
}
