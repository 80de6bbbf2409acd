import { ListChecks } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { NONE } from '#domain/fleet/ranges';
import { useAccess, useFeature } from '#ui/kit/hooks/useAccess';
import { changeParams } from '#ui/kit/hooks/useUrlParams';
import { useT } from '#ui/kit/i18n/wording';
import { Menu } from '#ui/kit/Menu';
import { AWAY, type FleetParams, NO_LIVE_FILTERS } from './fleetParams';

const MORNING = 'name,number,activity,since,where,departure,today,fuel_percent';

/** A view is its address, so one's own are kept as bookmarks. */
const VIEWS = [
  { name: 'all', columns: '', sort: '', area: '', departure: '' },
  { name: 'morning', columns: MORNING, sort: 'departure', area: '', departure: '' },
  { name: 'stayed', columns: MORNING, sort: 'since', area: '', departure: NONE },
  { name: 'away', columns: MORNING, sort: '', area: AWAY, departure: '' },
] as const;

type Props = Pick<FleetParams, 'isMap' | 'area' | 'columns'> & { departure: string };

export const ViewMenu = memo(function ViewMenu(params: Props): ReactNode {
  const t = useT();
  const hasDays = useFeature('places');
  const { reason } = useAccess();
  const area = params.area === AWAY ? AWAY : '';
  const departure = params.departure === NONE ? NONE : '';
  const current = VIEWS.findLast(
    (view) =>
      view.area === area &&
      view.departure === departure &&
      (view.name !== 'morning' || params.columns.includes('since,where')),
  );
  const items = VIEWS.filter((view) => hasDays || !view.departure).map(({ name, ...view }) => ({
    label: t(`fleet.view.${name}`),
    checked: name === current?.name,
    disabledReason: view.area ? reason('seePosition') : undefined,
    onSelect: () => changeParams({ ...NO_LIVE_FILTERS, ...view, at: '' }),
  }));
  const label = current && current.name !== 'all' ? t(`fleet.view.${current.name}`) : t('fleet.views');
  return <Menu variant="secondary" iconOnly={params.isMap} icon={ListChecks} label={label} items={items} />;
});
