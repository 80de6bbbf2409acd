import { CarFront, Plus } from 'lucide-react';
import { memo, type ReactNode, useDeferredValue, useMemo, useRef } from 'react';
import type { FleetRow } from '#streams/fleet';
import { CarsSectionTabs } from '#ui/entities/car/CarsSectionTabs';
import { useFleet } from '#ui/entities/car/useFleet';
import { GuardedLink } from '#ui/kit/Button';
import { useAccess, useFeature } from '#ui/kit/hooks/useAccess';
import { useAfterPause } from '#ui/kit/hooks/useAfterPause';
import { useUrlParams } from '#ui/kit/hooks/useUrlParams';
import { useT } from '#ui/kit/i18n/wording';
import { Toolbar } from '#ui/kit/layout';
import { Page, PageHeader } from '#ui/kit/Page';
import { Progress } from '#ui/kit/Progress';
import { Splitter } from '#ui/kit/Splitter';
import { lazyView } from '#ui/kit/states/lazyView';
import { SkippedRows } from '#ui/kit/states/QueryView';
import { Recoverable } from '#ui/kit/states/Recoverable';
import { StateView } from '#ui/kit/states/StateView';
import { Table } from '#ui/kit/tables/Table';
import { paths } from '#ui/paths';
import { SelectionContext, useSelection } from './bulk/selection';
import { SelectionBar } from './bulk/SelectionBar';
import styles from './Cars.module.css';
import { ColumnChooser } from './ColumnChooser';
import { FleetCounts } from './FleetCounts';
import { FleetFilters } from './FleetFilters';
import { IS_PHONE, NO_FILTERS, readFleetParams, readSort, writeSort } from './fleetParams';
import { ListActions } from './ListActions';
import { MarksContext } from './Reasons';
import { useCarColumns } from './useCarColumns';
import { useFleetScope } from './useFleetScope';
import { useListedRows } from './useListedRows';
import { ViewMenu } from './ViewMenu';

const FleetMap = lazyView(async () => (await import('./map/FleetMap')).FleetMap);

/** A third, or on a small laptop as much as the cars' names need. */
const SIDE_SHARE = innerWidth < 1400 ? 38 : 33;
/** The list's share of the map's screen, in per cent. On a phone it is of the height, and gives way to a car's card or the past's controls. */
const PANEL_SHARE = IS_PHONE ? { usual: 55, crowded: 25 } : { usual: SIDE_SHARE, crowded: SIDE_SHARE };

/** Longer than the usual gap between two keys. */
const TYPING_PAUSE_MS = 300;

/** Renders its children after the rest of the page, and while it is held, not at all. */
const Unhurried = memo(
  ({ children }: { children: ReactNode; isHeld: boolean }): ReactNode => useDeferredValue(children),
  (_, next) => next.isHeld,
);

export function CarsPage(): ReactNode {
  const t = useT();
  const [address, setParams] = useUrlParams();
  const params = readFleetParams(address, useFeature('places'));
  const isTyping = useAfterPause(params.query, TYPING_PAUSE_MS) !== params.query;
  const list = useRef<HTMLDivElement>(null);

  const fleet = useFleet(params.query, params.mode);
  const scope = useFleetScope(fleet, params);
  const { rows, isPending } = useListedRows(scope, params, list);
  const columns = useCarColumns(params);
  const selection = useSelection();
  const selected = useMemo(
    () => (selection.uuids.size > 0 ? fleet.all.filter(({ uuid }) => selection.uuids.has(uuid)) : []),
    [fleet.all, selection.uuids],
  );
  const hasLiveInput = scope.isCounted || !params.filtersLive;
  const isListed = fleet.isComplete && !scope.isWaiting && !isPending && hasLiveInput;

  const denial = useAccess().reason('administerGroup');
  const create = (
    <GuardedLink variant="primary" icon={Plus} href={paths.cars.create} disabledReason={denial}>
      {t('car.create')}
    </GuardedLink>
  );

  function content(): ReactNode {
    if (fleet.failure) return <StateView kind="failed" code={fleet.failure.code} onRetry={fleet.retry} />;
    if (scope.filterFailure) {
      const { failure, retry } = scope.filterFailure;
      return <StateView kind="failed" code={failure.code} onRetry={retry} />;
    }
    if (rows.length > 0) {
      return (
        <Table
          fill
          reusesRows={params.isMap && isTyping}
          label={t('section.cars')}
          columns={columns}
          rows={rows}
          rowKey={(car) => car.uuid}
          sort={readSort(params.sort)}
          onSortChange={(sort) => setParams({ sort: writeSort(sort) })}
          {...(params.isMap && {
            selectedKey: address.get('car') ?? undefined,
            onRowClick: (car: FleetRow) => setParams({ car: car.uuid }),
          })}
        />
      );
    }
    if (!isListed && !scope.countFailure) return <StateView kind="loading" rows={10} />;
    if (params.filterKey) return <StateView kind="noMatches" onClear={() => setParams(NO_FILTERS)} />;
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

  const isLoading = !fleet.isComplete && !fleet.failure && fleet.all.length > 0;
  const share = address.has('panel')
    ? Number(address.get('panel')) || 0
    : PANEL_SHARE[params.at || address.has('car') ? 'crowded' : 'usual'];
  const actions = (
    <div className={styles.actions}>
      <ListActions
        params={params}
        listed={rows}
        selected={selected}
        isComplete={isListed && ((scope.isCounted && scope.isDueRead) || !!scope.countFailure)}
      />
      {create}
    </div>
  );
  const found = (
    <span role="status">{params.filterKey && isListed && t('cars.found', { count: rows.length })}</span>
  );
  return (
    <MarksContext value={scope.live.marksOf}>
      <SelectionContext value={selection}>
        <div className={styles.screen} data-map={params.isMap || undefined}>
          <div
            hidden={params.isMap && share === 0}
            className={styles.panel}
            style={params.isMap ? { flexBasis: `${share}%` } : {}}
          >
            <Page fill>
              <PageHeader
                title={t('section.cars')}
                count={fleet.isComplete ? fleet.all.length : undefined}
                actions={actions}
              />
              <CarsSectionTabs />
              <div className={styles.filters}>
                <FleetFilters params={params} />
                {found}
                <ViewMenu
                  isMap={params.isMap}
                  area={params.area}
                  columns={params.columns}
                  departure={params.ranges.departure}
                />
                {!params.isMap && <ColumnChooser params={params} />}
              </div>
              <Toolbar end={isLoading && <Progress label={t('cars.loading', { count: fleet.all.length })} />}>
                {!params.at && (
                  <FleetCounts
                    scope={scope}
                    status={params.status}
                    onChange={(status) => setParams({ status })}
                  />
                )}
              </Toolbar>
              <SkippedRows count={fleet.skipped} />
              <div ref={list} className={styles.list}>
                {content()}
                <SelectionBar selected={selected} listed={rows} isComplete={isListed} />
              </div>
            </Page>
          </div>
          {params.isMap && (
            <>
              <Splitter
                label={t('fleet.panel')}
                share={share}
                onChange={(next) => setParams({ panel: String(next) })}
                onToggle={() => setParams({ panel: share === 0 ? '' : '0' })}
              />
              <div className={styles.map}>
                <Recoverable>
                  <Unhurried isHeld={isTyping}>
                    <FleetMap scope={scope} params={params} chosen={selected} />
                  </Unhurried>
                </Recoverable>
              </div>
            </>
          )}
        </div>
      </SelectionContext>
    </MarksContext>
  );
}
