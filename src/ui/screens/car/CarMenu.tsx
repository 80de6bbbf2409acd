import { Pencil, ScrollText, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { deleteCar } from '#api/endpoints/cars';
import type { Car } from '#api/entities/car';
import { carName } from '#ui/cars/carName';
import { WriteConfirmation } from '#ui/common/WriteConfirmation';
import { useAccess } from '#ui/hooks/useAccess';
import { useWrite } from '#ui/hooks/useWrite';
import { useT } from '#ui/i18n/useT';
import { Menu } from '#ui/kit/Menu';
import { Stack } from '#ui/kit/Stack';

export function CarMenu({ car }: { car: Car }): ReactNode {
  const t = useT();
  const [, navigate] = useLocation();
  const { reason } = useAccess(car.rights);
  const removal = useWrite(deleteCar, { needsConfirmation: true });

  async function remove(): Promise<void> {
    const { ok } = await removal.run({ uuid: car.uuid });
    if (ok) navigate('/cars', { replace: true });
  }

  return (
    <>
      <Menu
        iconOnly
        label={t('car.actions')}
        items={[
          {
            label: t('car.edit'),
            icon: Pencil,
            disabledReason: reason('editCar'),
            onSelect: () => navigate(`/cars/${car.uuid}/edit`),
          },
          {
            label: t('logs.heading'),
            icon: ScrollText,
            disabledReason: reason('seeCarLogs'),
            onSelect: () => navigate(`/cars/${car.uuid}/logs`),
          },
          {
            label: t('car.delete'),
            icon: Trash2,
            danger: true,
            disabledReason: reason('deleteCar'),
            onSelect: () => void remove(),
          },
        ]}
      />
      <WriteConfirmation
        danger
        write={removal}
        title={t('car.delete.title', { car: carName(car) })}
        confirmLabel={t('car.delete')}
      >
        <Stack gap={2}>
          <p>{t('car.delete.text')}</p>
          <p>{[car.number, car.vin].filter(Boolean).join(' · ')}</p>
        </Stack>
      </WriteConfirmation>
    </>
  );
}
