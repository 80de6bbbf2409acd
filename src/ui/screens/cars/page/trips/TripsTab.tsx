import { RotateCw, Route } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Page } from '#api/codecs';
import { getMileage, getMonthSummary, listBreaks, listTrips } from '#api/endpoints/trips';
import type { Car } from '#api/entities/car';
import type { Trip } from '#api/entities/trip';
import { carName } from '#domain/carName';
import type { FileColumn } from '#domain/tables/cells';
import { useDriverAt } from '#ui/entities/driver/useDriverAt';
import { type Named, useNamedRows } from '#ui/entities/place/useNamedRows';
import { IconButton } from '#ui/kit/Button';
import { useAccess, useFeature } from '#ui/kit/hooks/useAccess';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useRevealed } from '#ui/kit/hooks/useRevealed';
import { useUrlParams } from '#ui/kit/hooks/useUrlParams';
import { useLabel, useT } from '#ui/kit/i18n/wording';
import { PeriodControl } from '#ui/kit/period/PeriodControl';
import { type PeriodState, usePeriod } from '#ui/kit/period/usePeriod';
import { QueryView, SkippedRows } from '#ui/kit/states/QueryView';
import { StateView } from '#ui/kit/states/StateView';
import { TableExportMenu } from '#ui/kit/tables/TableExportMenu';
import { useSharedColumns } from '#ui/kit/tables/useSharedColumns';
import { TripList } from './TripList';
import css from './TripsTab.module.css';
import { MonthTotals, PeriodTotals } from './TripTotals';
import { TripTrack } from './TripTrack';

function TripsExport({
  car,
  trips,
  driverOf,
  obstacle,
}: {
  car: Car;
  trips: Page<Trip> | undefined;
  driverOf: (trip: Trip) => string;
  obstacle: string | undefined;
}): ReactNode {
  const t = useT();
  const label = useLabel();
  const named = useNamedRows();
  const { time } = useSharedColumns();
  const columns: FileColumn<Named<Trip>>[] = [
    { header: t('logs.car'), cell: () => carName(car) },
    { header: t('car.field.vin'), width: 22, cell: () => car.vin },
    time(t('export.start'), (trip) => trip.start),
    time(t('export.stop'), (trip) => trip.stop),
    { header: t('export.minutes'), cell: (trip) => Math.round(trip.time / 0.6) / 100 },
    { header: `${t('trips.mileage')}, ${t('unit.km')}`, cell: (trip) => trip.mileage },
    { header: `${t('trips.averageSpeed')}, ${t('unit.kmh')}`, cell: (trip) => trip.averageSpeed },
    { header: `${t('trips.consumption')}, ${t('unit.l100km')}`, cell: (trip) => trip.averageConsumption },
    { header: t('trips.style'), cell: (trip) => label('trips.style.', trip.drivingStyle) },
    { header: `${t('track.topSpeed')}, ${t('unit.kmh')}`, cell: (trip) => trip.maxSpeed },
    { header: t('trips.accuracy'), cell: (trip) => (trip.isRough ? t('trips.rough') : undefined) },
    { header: t('places.from'), width: 40, cell: (trip) => trip.placeNames[0] },
    { header: t('places.to'), width: 40, cell: (trip) => trip.placeNames[1] },
    { header: t('reports.column.driver'), width: 28, cell: driverOf },
  ];
  return (
    <TableExportMenu
      iconOnly
      label={t('export.trips')}
      name={`${carName(car)}, ${t('car.tab.trips')}`}
      columns={columns}
      rows={named(
        trips,
        (trip) => trip.from,
        (trip) => trip.to,
      )}
      disabledReason={trips?.array.length ? obstacle : t('export.nothing')}
    />
  );
}

export function TripsTab({ car }: { car: Car }): ReactNode {
  const t = useT();
  const [params, setParams] = useUrlParams();
  const periodState = usePeriod('7d');
  const args = periodState.period && { ...periodState.period, uuidCar: car.uuid };
  const trips = useQuery(listTrips, args);
  const breaks = useQuery(listBreaks, useFeature('motion') ? args : undefined);
  const mileage = useQuery(getMileage, args);
  const month = useQuery(getMonthSummary, { uuidCar: car.uuid });
  const denial = useAccess(car.rights).reason('seePosition');

  const list = trips.data?.array ?? [];
  const { driverAt, isKnown } = useDriverAt(
    car.uuid,
    list.flatMap(({ start, stop }) => [start, stop]),
  );
  const driverOf = ({ start, stop }: Trip): string =>
    [...new Set([start, stop - 1].map(driverAt))].filter(Boolean).join(', ');
  const asked = params.get('trip');
  const viewerBox = useRevealed(asked);
  const chosen = asked ? list.find(({ start }) => String(start) === asked) : list[0];

  const choose: PeriodState['choose'] = (choice) => {
    setParams({ trip: '' });
    periodState.choose(choice);
  };
  function refresh(): void {
    month.refetch();
    if (periodState.advance()) return;
    trips.refetch();
    breaks.refetch();
    mileage.refetch();
  }

  function tripList(): ReactNode {
    const pauses = breaks.data?.array ?? [];
    if (list.length === 0 && pauses.every(({ kind }) => kind === 'STOP')) {
      return <StateView kind="empty" icon={Route} title={t('trips.empty')} text={t('trips.emptyText')} />;
    }
    return (
      <TripList
        trips={list}
        breaks={pauses}
        driverOf={driverOf}
        chosen={chosen}
        onChoose={({ start }) => setParams({ trip: String(start) })}
      />
    );
  }

  function viewer(): ReactNode {
    if (denial) {
      const text = t('kit.state.forbiddenText', { reason: denial });
      return <StateView kind="empty" icon={Route} title={t('trips.noPositions')} text={text} />;
    }
    if (asked && trips.data && !chosen) {
      return (
        <StateView
          kind="needsInput"
          icon={Route}
          title={t('trips.notFound')}
          text={t('trips.notFoundText')}
        />
      );
    }
    if (!chosen && !trips.isFetching)
      return <StateView kind="empty" icon={Route} title={t('trips.noTrack')} />;
    return <TripTrack car={car} trip={chosen} />;
  }

  return (
    <>
      <PeriodControl state={{ ...periodState, choose }}>
        <IconButton variant="secondary" icon={RotateCw} label={t('trips.refresh')} onClick={refresh} />
        <TripsExport
          car={car}
          trips={trips.data}
          driverOf={driverOf}
          obstacle={isKnown ? undefined : t('export.waitForDrivers')}
        />
      </PeriodControl>
      <SkippedRows count={trips.data?.skipped} />
      <div className={css.frame}>
        <div className={css.side}>
          <MonthTotals query={month} />
          {args ? (
            <>
              <PeriodTotals query={mileage} period={args} trips={trips.data?.array} />
              <QueryView query={trips}>{tripList}</QueryView>
            </>
          ) : (
            <StateView kind="needsInput" title={t('trips.needsPeriod')} />
          )}
        </div>
        <div ref={viewerBox} className={css.main}>
          {viewer()}
        </div>
      </div>
    </>
  );
}
