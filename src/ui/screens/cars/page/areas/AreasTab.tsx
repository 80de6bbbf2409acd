import { LandPlot, Link2, Unlink } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { Link } from 'wouter';
import { deleteAreaLink, listAreaLinks, listAreas } from '#api/endpoints/areas';
import type { AreaLink } from '#api/entities/area';
import type { Car } from '#api/entities/car';
import { crossingOf } from '#ui/entities/area/areaGeometry';
import { Button, IconButton } from '#ui/kit/Button';
import { useAccess } from '#ui/kit/hooks/useAccess';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useWrite } from '#ui/kit/hooks/useWrite';
import { useT } from '#ui/kit/i18n/wording';
import { Toolbar } from '#ui/kit/layout';
import { BesideMap } from '#ui/kit/map/BesideMap';
import { lazyView } from '#ui/kit/states/lazyView';
import { QueryView, SkippedRows } from '#ui/kit/states/QueryView';
import { StateView } from '#ui/kit/states/StateView';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';
import { WriteConfirmation } from '#ui/kit/WriteConfirmation';
import { paths } from '#ui/paths';
import { LinkAreasDialog } from './LinkAreasDialog';

const LinkedAreasMap = lazyView(async () => (await import('./LinkedAreasMap')).LinkedAreasMap);

export function AreasTab({ car }: { car: Car }): ReactNode {
  const t = useT();
  const denial = useAccess(car.rights).reason('linkCar');
  const links = useQuery(listAreaLinks, { uuidCar: car.uuid });
  const allAreas = useQuery(listAreas, {}).data;
  const unlink = useWrite(deleteAreaLink, { needsConfirmation: true });
  const [isLinking, setLinking] = useState(false);
  const [selected, setSelected] = useState<string>();

  const linked = useMemo(() => new Set(links.data?.array.map((link) => link.uuidArea)), [links.data]);
  const areas = useMemo(
    () => allAreas?.array.filter((area) => linked.has(area.uuid)) ?? [],
    [allAreas, linked],
  );
  const areaOf = (link: AreaLink) => areas.find((area) => area.uuid === link.uuidArea);
  const nameOf = (link: AreaLink): string => areaOf(link)?.name || link.areaName || link.uuidArea;
  const unlinking = links.data?.array.find((link) => link.uuid === unlink.args?.uuid);

  const columns: Column<AreaLink>[] = [
    {
      id: 'area',
      header: t('carAreas.column.area'),
      cell: (link) =>
        areaOf(link) ? <Link href={paths.area(link.uuidArea)}>{nameOf(link)}</Link> : nameOf(link),
    },
    {
      id: 'events',
      header: t('carAreas.column.events'),
      width: 130,
      cell(link) {
        const crossing = crossingOf(link);
        return crossing && t(`carAreas.when.${crossing}`);
      },
    },
    {
      id: 'unlink',
      header: t('carAreas.unlink.confirm'),
      hideHeader: true,
      width: 48,
      cell: (link) => (
        <IconButton
          size="sm"
          icon={Unlink}
          label={t('carAreas.unlink', { name: nameOf(link) })}
          disabledReason={denial}
          onClick={() => void unlink.run({ uuid: link.uuid })}
        />
      ),
    },
  ];

  return (
    <>
      <Toolbar
        end={
          <Button variant="primary" icon={Link2} disabledReason={denial} onClick={() => setLinking(true)}>
            {t('carAreas.link')}
          </Button>
        }
      >
        <p>
          {t('carAreas.hint')} {allAreas && areas.length < linked.size && t('carAreas.hidden')}
        </p>
      </Toolbar>
      <SkippedRows count={links.data?.skipped} />
      <BesideMap
        selectedKey={selected}
        map={<LinkedAreasMap car={car} areas={areas} selected={selected} onSelect={setSelected} />}
      >
        <QueryView query={links}>
          {({ array }) => (
            <Table
              fill
              label={t('car.tab.areas')}
              columns={columns}
              rows={array}
              rowKey={(link) => link.uuidArea}
              selectedKey={selected}
              onRowClick={(link) => setSelected(link.uuidArea)}
              empty={<StateView kind="empty" icon={LandPlot} title={t('carAreas.empty.title')} />}
            />
          )}
        </QueryView>
      </BesideMap>
      {isLinking && <LinkAreasDialog uuidCar={car.uuid} linked={linked} onClose={() => setLinking(false)} />}
      <WriteConfirmation
        write={unlink}
        title={t('carAreas.unlink.title', { name: unlinking ? nameOf(unlinking) : '' })}
        confirmLabel={t('carAreas.unlink.confirm')}
      >
        {t('carAreas.unlink.text')}
      </WriteConfirmation>
    </>
  );
}
