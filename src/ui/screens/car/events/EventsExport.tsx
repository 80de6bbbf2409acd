import type { ReactNode } from 'react';
import type { Page } from '#api/codecs';
import type { Car } from '#api/entities/car';
import type { CarEvent } from '#api/entities/event';
import { carName } from '#ui/cars/carName';
import { useEventWording } from '#ui/events/useEventWording';
import { useT } from '#ui/i18n/useT';
import type { FileColumn } from '#ui/tables/cells';
import { TableExportMenu } from '#ui/tables/TableExportMenu';
import { useSharedColumns } from '#ui/tables/useSharedColumns';

export function EventsExport({ car, events }: { car: Car; events: Page<CarEvent> | undefined }): ReactNode {
  const t = useT();
  const wording = useEventWording();
  const { time, place } = useSharedColumns();
  const columns: FileColumn<CarEvent>[] = [
    { header: t('logs.car'), cell: () => carName(car) },
    { header: t('car.field.vin'), width: 22, cell: () => car.vin },
    time(t('logs.date'), (event) => event.date),
    { header: t('export.event'), width: 32, cell: (event) => wording.name(event.type) },
    { header: t('logs.details'), width: 48, cell: wording.details },
    ...place<CarEvent>((event) => event.coordinates),
  ];
  return (
    <TableExportMenu
      iconOnly
      label={t('export.events')}
      name={`${carName(car)}, ${t('car.tab.events')}`}
      columns={columns}
      rows={events ?? { array: [] }}
      disabledReason={events?.array.length ? undefined : t('export.nothing')}
    />
  );
}
