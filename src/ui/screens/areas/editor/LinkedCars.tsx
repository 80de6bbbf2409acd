import { type ReactNode, useId, useMemo } from 'react';
import { Link } from 'wouter';
import { listAreaLinks } from '#api/endpoints/areas';
import type { AreaLink } from '#api/entities/area';
import { carName } from '#ui/cars/carName';
import { crossingOf } from '#ui/areas/crossings';
import { useFleet } from '#ui/cars/useFleet';
import { QueryView } from '#ui/common/QueryView';
import { SkippedRows } from '#ui/common/SkippedRows';
import { useQuery } from '#ui/hooks/useQuery';
import { useT } from '#ui/i18n/useT';
import { Table } from '#ui/kit/Table';
import type { Column } from '#ui/kit/tableColumns';
import styles from './AreaEditor.module.css';

function LinksTable({ links }: { links: readonly AreaLink[] }): ReactNode {
  const t = useT();
  const { all } = useFleet();
  const cars = useMemo(() => new Map(all.map((car) => [car.uuid, car])), [all]);
  const columns: Column<AreaLink>[] = [
    {
      id: 'car',
      header: t('areas.cars.car'),
      cell({ uuidCar }) {
        const car = cars.get(uuidCar);
        return (
          <Link href={`/cars/${encodeURIComponent(uuidCar)}/areas`} title={car?.number}>
            {car ? carName(car) : uuidCar}
          </Link>
        );
      },
    },
    {
      id: 'events',
      header: t('carAreas.column.events'),
      width: 132,
      cell(link) {
        const crossing = crossingOf(link);
        return crossing && t(`carAreas.when.${crossing}`);
      },
    },
  ];
  return (
    <Table
      label={t('areas.cars')}
      columns={columns}
      rows={links}
      rowKey={(link) => link.uuid}
      maxHeight={300}
    />
  );
}

export function LinkedCars({ areaUuid }: { areaUuid: string }): ReactNode {
  const t = useT();
  const titleId = useId();
  const query = useQuery(listAreaLinks, { uuidArea: areaUuid });
  return (
    <section className={styles.cars} aria-labelledby={titleId}>
      <h2 id={titleId}>{t('areas.cars')}</h2>
      <SkippedRows count={query.data?.skipped} />
      <QueryView query={query}>
        {({ array }) => (array.length > 0 ? <LinksTable links={array} /> : <p>{t('areas.cars.empty')}</p>)}
      </QueryView>
    </section>
  );
}
