import { CarFront, Plus, Star } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { SEARCH_MODES } from '#domain/carSearch';
import { isOneOf } from '#domain/oneOf';
import { useFavorites } from '#ui/cars/useFavorites';
import { useFleet } from '#ui/cars/useFleet';
import { GuardedLink } from '#ui/common/GuardedLink';
import { SkippedRows } from '#ui/common/SkippedRows';
import { useAccess } from '#ui/hooks/useAccess';
import { useUrlParams } from '#ui/hooks/useUrlParams';
import { useT } from '#ui/i18n/useT';
import { Page } from '#ui/kit/Page';
import { PageHeader } from '#ui/kit/PageHeader';
import { Panel } from '#ui/kit/Panel';
import { Progress } from '#ui/kit/Progress';
import { SearchField } from '#ui/kit/SearchField';
import { Segmented } from '#ui/kit/Segmented';
import { SelectField } from '#ui/kit/SelectField';
import { StateView } from '#ui/kit/StateView';
import { Table } from '#ui/kit/Table';
import { Toolbar } from '#ui/kit/Toolbar';
import { CarsSectionTabs } from './CarsSectionTabs';
import { useCarColumns } from './useCarColumns';

export function CarsPage(): ReactNode {
  const t = useT();
  const [params, setParams] = useUrlParams();
  const query = params.get('q') ?? '';
  const by = params.get('by');
  const mode = isOneOf(SEARCH_MODES, by) ? by : 'all';
  const onlyFavorites = params.has('favorites');

  const fleet = useFleet(query, mode);
  const favorites = useFavorites();
  const columns = useCarColumns(mode);
  const rows = useMemo(
    () => (onlyFavorites ? fleet.found.filter((car) => favorites.data?.has(car.uuid)) : fleet.found),
    [fleet.found, onlyFavorites, favorites.data],
  );
  const isFiltered = onlyFavorites || query.trim() !== '';
  const { reason } = useAccess();
  const denial = reason('administerGroup');
  const create = (
    <GuardedLink variant="primary" icon={Plus} href="/cars/create" disabledReason={denial}>
      {t('car.create')}
    </GuardedLink>
  );

  function content(): ReactNode {
    if (fleet.failure) return <StateView kind="failed" code={fleet.failure.code} onRetry={fleet.reload} />;
    if (rows.length > 0) {
      return (
        <Table fill label={t('section.cars')} columns={columns} rows={rows} rowKey={(car) => car.uuid} />
      );
    }
    if (onlyFavorites && favorites.failure) {
      return <StateView kind="failed" code={favorites.failure.code} onRetry={favorites.refetch} />;
    }
    if (!fleet.isComplete || (onlyFavorites && !favorites.data))
      return <StateView kind="loading" rows={10} />;
    if (isFiltered)
      return <StateView kind="noMatches" onClear={() => setParams({ q: '', by: '', favorites: '' })} />;
    return (
      <StateView
        kind="empty"
        icon={CarFront}
        title={t('cars.empty.title')}
        text={t('cars.empty.text')}
        action={!denial && create}
      />
    );
  }

  return (
    <Page fill>
      <PageHeader
        title={t('section.cars')}
        count={fleet.isComplete ? fleet.all.length : undefined}
        actions={create}
      />
      <CarsSectionTabs />
      <Toolbar
        end={
          fleet.isComplete || fleet.failure ? (
            <span role="status">
              {isFiltered && fleet.isComplete && t('cars.found', { count: rows.length })}
            </span>
          ) : (
            fleet.all.length > 0 && <Progress label={t('cars.loading', { count: fleet.all.length })} />
          )
        }
      >
        <SearchField label={t('cars.search')} value={query} onChange={(q) => setParams({ q })} />
        <SelectField
          hideLabel
          name="by"
          label={t('cars.searchMode')}
          value={mode}
          onChange={(value) => setParams({ by: value === 'all' ? '' : value })}
          options={SEARCH_MODES.map((value) => ({
            value,
            label: t(value === 'all' ? 'cars.searchMode.all' : `car.field.${value}`),
          }))}
        />
        <Segmented
          label={t('cars.show')}
          value={onlyFavorites ? 'favorites' : 'all'}
          onChange={(value) => setParams({ favorites: value === 'all' ? '' : '1' })}
          options={[
            { value: 'all', label: t('cars.all') },
            { value: 'favorites', label: t('cars.favorites'), icon: Star },
          ]}
        />
      </Toolbar>
      <SkippedRows count={fleet.skipped} />
      <Panel flush fill>
        {content()}
      </Panel>
    </Page>
  );
}
