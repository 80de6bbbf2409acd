import { CalendarCheck, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { listEvents } from '#api/endpoints/events';
import type { Car } from '#api/entities/car';
import type { CarEvent } from '#api/entities/event';
import { eventKey } from '#domain/events';
import { BesideMap } from '#ui/common/BesideMap';
import { QueryView } from '#ui/common/QueryView';
import { SkippedRows } from '#ui/common/SkippedRows';
import { useAccess } from '#ui/hooks/useAccess';
import { useQuery } from '#ui/hooks/useQuery';
import { useUrlParams } from '#ui/hooks/useUrlParams';
import { useT } from '#ui/i18n/useT';
import { IconButton } from '#ui/kit/IconButton';
import { Row } from '#ui/kit/Row';
import { StateView } from '#ui/kit/StateView';
import { PeriodControl } from '#ui/period/PeriodControl';
import { usePeriod } from '#ui/period/usePeriod';
import { lazyView } from '#ui/shell/lazyView';
import { EventsExport } from './EventsExport';
import { EventsTable } from './EventsTable';
import { EventTypeFilter, typesOf } from './EventTypeFilter';

const EventsMap = lazyView(async () => (await import('./EventsMap')).EventsMap);

const NO_EVENTS: CarEvent[] = [];

export function EventsTab({ car }: { car: Car }): ReactNode {
  const t = useT();
  const [params, setParams] = useUrlParams();
  const periodState = usePeriod('7d');
  const { period } = periodState;
  const filter = params.get('type') ?? '';
  const query = useQuery(
    listEvents,
    period && { ...period, uuidCarArray: [car.uuid], typeArray: typesOf(filter) },
  );
  const events = query.data?.array ?? NO_EVENTS;
  const selected = events.find((event) => eventKey(event) === params.get('event'));
  const select = (event: CarEvent | undefined): void => setParams({ event: event && eventKey(event) });
  const maySeePlaces = useAccess(car.rights).may('seePosition');

  function list(): ReactNode {
    if (events.length > 0) return <EventsTable events={events} selected={selected} onSelect={select} />;
    if (filter) return <StateView kind="noMatches" onClear={() => setParams({ type: '' })} />;
    return (
      <StateView
        kind="empty"
        icon={CalendarCheck}
        title={t('events.empty.title')}
        text={t('events.empty.text')}
      />
    );
  }

  return (
    <>
      <PeriodControl
        state={periodState}
        filters={
          <Row>
            <EventTypeFilter value={filter} onChange={(type) => setParams({ type })} />
            <span role="status">{query.data && t('events.count', { count: events.length })}</span>
          </Row>
        }
      >
        <IconButton
          variant="secondary"
          icon={RotateCw}
          label={t('events.refresh')}
          onClick={() => periodState.advance() || query.refetch()}
        />
        <EventsExport car={car} events={query.data} />
      </PeriodControl>
      <SkippedRows count={query.data?.skipped} />
      <BesideMap
        selectedKey={selected && eventKey(selected)}
        map={maySeePlaces && <EventsMap events={events} selected={selected} onSelect={select} />}
      >
        {period ? (
          <QueryView query={query}>{list}</QueryView>
        ) : (
          <StateView kind="needsInput" title={t('events.needsPeriod')} />
        )}
      </BesideMap>
    </>
  );
}
