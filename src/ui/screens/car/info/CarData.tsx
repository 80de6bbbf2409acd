import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Car, CarFields } from '#api/entities/car';
import { CarPicture } from '#ui/cars/picture/CarPicture';
import { Swatch } from '#ui/cars/picture/Swatch';
import { GuardedLink } from '#ui/common/GuardedLink';
import { useAccess } from '#ui/hooks/useAccess';
import { useFormat } from '#ui/i18n/useFormat';
import { useLabel } from '#ui/i18n/useLabel';
import { useT } from '#ui/i18n/useT';
import { Identifier } from '#ui/kit/Identifier';
import { Panel } from '#ui/kit/Panel';
import { type Property, PropertyList } from '#ui/kit/PropertyList';
import { Row } from '#ui/kit/Row';
import { Stack } from '#ui/kit/Stack';
import styles from './InfoTab.module.css';

type Name = Exclude<keyof CarFields, 'alwaysConnected'>;

export function CarData({ car }: { car: Car }): ReactNode {
  const t = useT();
  const label = useLabel();
  const format = useFormat();
  const denial = useAccess(car.rights).reason('editCar');

  const row = (name: keyof CarFields | 'created', value: ReactNode): Property => ({
    label: t(`car.field.${name}`),
    value,
  });
  const text = (name: Name): Property => row(name, car[name] || undefined);
  const identifier = (name: Name): Property => row(name, <Identifier value={car[name] || undefined} />);
  const member = (name: Name): Property => row(name, car[name] && label(`car.${name}.`, car[name]));
  const color = car.color && (
    <Row>
      <Swatch color={car.color} />
      {label('car.color.', car.color)}
    </Row>
  );

  return (
    <Panel
      title={t('car.data')}
      actions={
        <GuardedLink size="sm" icon={Pencil} href={`/cars/${car.uuid}/edit`} disabledReason={denial}>
          {t('car.edit')}
        </GuardedLink>
      }
    >
      <div className={styles.data}>
        <Stack>
          <CarPicture car={car} />
          <PropertyList items={[member('carType'), row('color', color), text('description')]} />
        </Stack>
        <PropertyList
          items={[
            text('number'),
            text('garageNumber'),
            text('manufacturer'),
            text('model'),
            text('modelYear'),
            text('engine'),
            member('suspension'),
            text('status'),
            text('stateDescription'),
            row('created', car.created > 0 && format.dateTime(car.created)),
          ]}
        />
        <PropertyList
          items={[
            ...(['vin', 'namiCode', 'imei', 'tid', 'phone', 'iccId', 'eraIccId'] as const).map(identifier),
            member('platform'),
            member('deviceVersion'),
            text('softwareVersion'),
            row('alwaysConnected', t(car.alwaysConnected ? 'car.yes' : 'car.no')),
          ]}
        />
      </div>
    </Panel>
  );
}
