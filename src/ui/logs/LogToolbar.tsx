import { CarFront, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { getCar } from '#api/endpoints/cars';
import { getUser } from '#api/endpoints/users';
import { LOG_ACTIONS, LOG_TYPES } from '#domain/logs';
import { useAccess } from '#ui/hooks/useAccess';
import { useQuery } from '#ui/hooks/useQuery';
import { useT } from '#ui/i18n/useT';
import { Checkbox } from '#ui/kit/Checkbox';
import { Row } from '#ui/kit/Row';
import { Segmented } from '#ui/kit/Segmented';
import { SelectField } from '#ui/kit/SelectField';
import { PeriodControl } from '#ui/period/PeriodControl';
import { CAR_SOURCE, USER_SOURCE } from '#ui/pickers/sources';
import { LogExport } from './LogExport';
import { PickedFilter } from './PickedFilter';
import type { LogFilters, LogScope } from './useLogFilters';

export function LogToolbar({ scope, filters }: { scope: LogScope; filters: LogFilters }): ReactNode {
  const t = useT();
  const { query, period, change, setAllTime } = filters;
  const mayListUsers = useAccess().may('administerGroup');
  const user = useQuery(getUser, query.uuidUser ? { uuid: query.uuidUser } : undefined);
  const car = useQuery(getCar, query.uuidCar ? { uuid: query.uuidCar } : undefined);
  const actions = LOG_ACTIONS.map((value) => ({ value, label: t(`logs.action.${value}`) }));

  return (
    <>
      <Row wrap gap={3}>
        {!scope.uuidCar && (
          <Segmented
            label={t('logs.type')}
            value={query.type}
            onChange={(type) => change({ type })}
            options={LOG_TYPES.toReversed().map((value) => ({ value, label: t(`section.${value}`) }))}
          />
        )}
        {!scope.uuidUser && (mayListUsers || query.uuidUser) && (
          <PickedFilter
            label={t('logs.user')}
            anyLabel={t('logs.anyUser')}
            icon={UserRound}
            source={USER_SOURCE}
            id={query.uuidUser}
            row={user.data}
            onChange={(id) => change({ user: id })}
          />
        )}
        {!scope.uuidCar && (
          <PickedFilter
            label={t('logs.car')}
            anyLabel={t('logs.anyCar')}
            icon={CarFront}
            source={CAR_SOURCE}
            id={query.uuidCar}
            row={car.data}
            onChange={(id) => change({ car: id })}
          />
        )}
        <div>
          <SelectField
            hideLabel
            name="action"
            label={t('logs.action')}
            value={query.action}
            onChange={(action) => change({ action })}
            options={[{ value: '', label: t('logs.anyAction') }, ...actions]}
          />
        </div>
        <Checkbox name="allTime" label={t('logs.allTime')} value={!period} onChange={setAllTime} />
        <LogExport filters={filters} />
      </Row>
      {period && <PeriodControl state={period} />}
    </>
  );
}
