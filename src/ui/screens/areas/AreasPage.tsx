import { LandPlot, Plus } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { listAreas } from '#api/endpoints/areas';
import type { Area } from '#api/entities/area';
import { AREA_SEARCH_MIN_LENGTH } from '#domain/constants';
import { BesideMap } from '#ui/common/BesideMap';
import { SkippedRows } from '#ui/common/SkippedRows';
import { useLastLoaded } from '#ui/hooks/useLastLoaded';
import { useQuery } from '#ui/hooks/useQuery';
import { useUrlParams } from '#ui/hooks/useUrlParams';
import { useT } from '#ui/i18n/useT';
import { ButtonLink } from '#ui/kit/ButtonLink';
import { Page } from '#ui/kit/Page';
import { PageHeader } from '#ui/kit/PageHeader';
import { SearchField } from '#ui/kit/SearchField';
import { StateView } from '#ui/kit/StateView';
import { Toolbar } from '#ui/kit/Toolbar';
import { lazyView } from '#ui/shell/lazyView';
import styles from './Areas.module.css';
import { AreasTable } from './AreasTable';
import { AreaFileActions } from './files/AreaFileActions';
import { useAreaDeletion } from './useAreaDeletion';

const AreasMap = lazyView(async () => (await import('./AreasMap')).AreasMap);

const NO_AREAS: Area[] = [];
const BY_NAME = new Intl.Collator('ru', { numeric: true });

export function AreasPage(): ReactNode {
  const t = useT();
  const [params, setParams] = useUrlParams();
  const typed = params.get('q') ?? '';
  const search = typed.trim();
  const isSearching = search.length >= AREA_SEARCH_MIN_LENGTH;

  const all = useQuery(listAreas, {});
  const found = useQuery(listAreas, isSearching ? { search } : undefined);
  const query = isSearching ? found : all;
  // The rows and the map stay put between one keystroke's answer and the next.
  const shown = useLastLoaded(query.data);
  const sorted = useMemo(() => shown?.array.toSorted((a, b) => BY_NAME.compare(a.name, b.name)), [shown]);
  const areas = (!query.failure && sorted) || NO_AREAS;
  const selection = {
    areas,
    selected: areas.find((area) => area.uuid === params.get('area')),
    onSelect: (area: string | undefined) => setParams({ area }),
  };
  const deletion = useAreaDeletion();

  const create = (
    <ButtonLink href="/areas/create" variant="primary" icon={Plus}>
      {t('areas.create')}
    </ButtonLink>
  );

  function list(): ReactNode {
    if (query.failure) return <StateView kind="failed" code={query.failure.code} onRetry={query.refetch} />;
    if (areas.length > 0) return <AreasTable {...selection} onDelete={deletion.ask} />;
    if (!query.data) return <StateView kind="loading" />;
    if (isSearching) return <StateView kind="noMatches" onClear={() => setParams({ q: '' })} />;
    return (
      <StateView
        kind="empty"
        icon={LandPlot}
        title={t('areas.empty.title')}
        text={t('areas.empty.text')}
        action={create}
      />
    );
  }

  return (
    <Page fill>
      <PageHeader
        title={t('section.areas')}
        count={all.data?.array.length}
        actions={
          <>
            <AreaFileActions areas={areas} />
            {create}
          </>
        }
      />
      <Toolbar>
        <SearchField label={t('areas.search')} value={typed} onChange={(q) => setParams({ q })} />
        <span role="status" className={styles.note}>
          {search && !isSearching && t('areas.search.tooShort', { count: AREA_SEARCH_MIN_LENGTH })}
          {found.data && t('areas.found', { count: areas.length })}
        </span>
      </Toolbar>
      <SkippedRows count={query.data?.skipped} />
      <BesideMap selectedKey={selection.selected?.uuid} map={<AreasMap {...selection} />}>
        {list()}
      </BesideMap>
      {deletion.dialog}
    </Page>
  );
}
