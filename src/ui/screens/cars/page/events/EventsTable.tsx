import type { ReactNode } from 'react';
import type { CarEvent } from '#api/entities/event';
import { eventKey } from '#domain/events';
import { useDriverAt } from '#ui/entities/driver/useDriverAt';
import { EventName } from '#ui/entities/event/EventName';
import type { EventsProps } from '#ui/entities/event/EventsMap';
import { useEventWording } from '#ui/entities/event/useEventWording';
import { PlaceName } from '#ui/entities/place/PlaceName';
import { useFormat, useT } from '#ui/kit/i18n/wording';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';

export function EventsTable({ events, selected, onSelect }: EventsProps): ReactNode {
  const t = useT();
  const format = useFormat();
  const { details } = useEventWording();
  const columns: Column<CarEvent>[] = [
    {
      id: 'date',
      header: t('events.column.date'),
      width: 148,
      cell: (event) => (
        <button type="button" aria-pressed={event === selected} onClick={() => onSelect(event)}>
          {format.dateTime(event.date)}
        </button>
      ),
    },
    {
      id: 'type',
      header: t('events.column.type'),
      cell: (event) => <EventName type={event.type} details={details(event)} />,
    },
  ];
  const { driverAt } = useDriverAt(
    events[0]?.uuidCar,
    events.map(({ date }) => date),
  );
  if (events.some(({ date }) => driverAt(date)))
    columns.push({
      id: 'driver',
      header: t('reports.column.driver'),
      width: 100,
      wraps: true,
      hideBelow: 'sm',
      cell: ({ date }) => driverAt(date),
    });
  if (events.some(({ coordinates }) => coordinates))
    columns.push({
      id: 'place',
      header: t('places.where'),
      width: 130,
      wraps: true,
      cell: (event) => <PlaceName place={event.coordinates} />,
    });
  return (
    <Table
      fill
      label={t('car.tab.events')}
      columns={columns}
      rows={events}
      rowKey={eventKey}
      selectedKey={selected && eventKey(selected)}
      onRowClick={onSelect}
    />
  );
}
