import { Wrench } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { deletePlan, listPlans, type ServicePlan } from '#api/endpoints/service';
import { namedCarsText } from '#ui/entities/car/namedCarsText';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useWrite } from '#ui/kit/hooks/useWrite';
import { useFormat, useT } from '#ui/kit/i18n/wording';
import { Panel } from '#ui/kit/Panel';
import { QueryView } from '#ui/kit/states/QueryView';
import { StateView } from '#ui/kit/states/StateView';
import { RowMenu } from '#ui/kit/tables/RowMenu';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';
import { WriteConfirmation } from '#ui/kit/WriteConfirmation';
import { PlanDialog } from './PlanDialog';

export function Plans(): ReactNode {
  const [t, format] = [useT(), useFormat()];
  const query = useQuery(listPlans, {});
  const removal = useWrite(deletePlan, { needsConfirmation: true });
  const [edited, edit] = useState<ServicePlan>();
  const columns: Column<ServicePlan>[] = [
    { id: 'name', header: t('service.work'), cell: ({ name }) => name },
    {
      id: 'every',
      header: t('service.term'),
      isSelfEvident: true,
      cell: ({ everyKm, everyHours, everyMonths, dueDate }) =>
        [
          everyKm && format.quantity(everyKm, 'km'),
          everyHours && format.quantity(everyHours, 'h'),
          everyMonths && t('service.months', { count: everyMonths }),
          dueDate && t('service.until', { date: format.date(dueDate) }),
        ]
          .filter(Boolean)
          .join(' · '),
    },
    { id: 'cars', header: t('section.cars'), width: 220, cell: (plan) => namedCarsText(t, plan) },
    {
      id: 'actions',
      header: t('drivers.actions'),
      hideHeader: true,
      isSelfEvident: true,
      width: 56,
      cell: (plan) => (
        <RowMenu
          name={plan.name}
          onEdit={() => edit(plan)}
          onDelete={() => void removal.run({ uuid: plan.uuid })}
        />
      ),
    },
  ];
  return (
    <Panel flush fill>
      <QueryView query={query}>
        {({ array }) => (
          <Table
            fill
            label={t('service.view.plans')}
            columns={columns}
            rows={array}
            rowKey={({ uuid }) => uuid}
            empty={
              <StateView
                kind="empty"
                icon={Wrench}
                title={t('service.empty')}
                text={t('service.empty.text')}
              />
            }
          />
        )}
      </QueryView>
      {edited && <PlanDialog plan={edited} onClose={() => edit(undefined)} />}
      <WriteConfirmation
        danger
        write={removal}
        title={t('service.plan.delete.title', {
          name: query.data?.array.find(({ uuid }) => uuid === removal.args?.uuid)?.name ?? '',
        })}
        confirmLabel={t('rules.delete')}
      >
        {t('service.plan.delete.text')}
      </WriteConfirmation>
    </Panel>
  );
}
