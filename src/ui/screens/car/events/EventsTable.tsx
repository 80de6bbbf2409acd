import type { ReactNode } from 'react';
import type { CarEvent } from '#api/entities/event';
import { eventKey } from '#domain/events';
import { EventName } from '#ui/events/EventName';
import { useEventWording } from '#ui/events/useEventWording';
import { useFormat } from '#ui/i18n/useFormat';
import { useT } from '#ui/i18n/useT';
import { Table } from '#ui/kit/Table';
import type { Column } from '#ui/kit/tableColumns';

export interface EventsProps {
  events: readonly CarEvent[];
  selected: CarEvent | undefined;
  onSelect: (event: CarEvent | undefined) => void;
}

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
      // One column, since beside the map a second has no room.
      cell: (event) => <EventName type={event.type} details={details(event)} />,
    },
  ];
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
