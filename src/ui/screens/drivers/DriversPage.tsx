import { FileUp, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { listDrivers } from '#api/endpoints/drivers';
import { CarsSectionTabs } from '#ui/entities/car/CarsSectionTabs';
import { Button } from '#ui/kit/Button';
import { useAccess } from '#ui/kit/hooks/useAccess';
import { useLasting, useQuery } from '#ui/kit/hooks/useQuery';
import { useUrlParams } from '#ui/kit/hooks/useUrlParams';
import { useT } from '#ui/kit/i18n/wording';
import { Row } from '#ui/kit/layout';
import { Page, PageHeader } from '#ui/kit/Page';
import { Segmented } from '#ui/kit/Segmented';
import { QueryView } from '#ui/kit/states/QueryView';
import { AssignmentDialog } from './AssignmentDialog';
import { Assignments } from './Assignments';
import { DriverDialog } from './DriverDialog';
import { ImportDialog } from './ImportDialog';
import { Register } from './Register';

const VIEWS = ['register', 'assignments'] as const;

export function DriversPage(): ReactNode {
  const t = useT();
  const [params, setParams] = useUrlParams();
  const view = VIEWS.find((name) => name === params.get('view')) ?? 'register';
  const query = useLasting(useQuery(listDrivers, {}));
  const denial = useAccess().reason('administerGroup');
  const [dialog, setDialog] = useState<'driver' | 'import' | 'assignment'>();
  const close = (): void => setDialog(undefined);
  const drivers = query.data?.array ?? [];

  const actions = (
    <>
      <Button icon={FileUp} disabledReason={denial} onClick={() => setDialog('import')}>
        {t('drivers.import')}
      </Button>
      <Button
        disabledReason={denial ?? (drivers.length > 0 ? undefined : t('drivers.empty'))}
        onClick={() => setDialog('assignment')}
      >
        {t('assignments.add')}
      </Button>
      <Button variant="primary" icon={Plus} disabledReason={denial} onClick={() => setDialog('driver')}>
        {t('drivers.add')}
      </Button>
    </>
  );
  const views = (
    <Segmented
      label={t('drivers.title')}
      value={view}
      onChange={(value) => setParams({ view: value })}
      options={VIEWS.map((value) => ({ value, label: t(`drivers.view.${value}`) }))}
    />
  );
  return (
    <Page>
      <PageHeader title={t('drivers.title')} count={query.data?.array.length} actions={actions} />
      <CarsSectionTabs />
      <Row>{views}</Row>
      <QueryView query={query}>
        {({ array }) =>
          view === 'register' ? <Register drivers={array} /> : <Assignments drivers={array} />
        }
      </QueryView>
      {dialog === 'driver' && <DriverDialog onClose={close} />}
      {dialog === 'import' && <ImportDialog drivers={drivers} onClose={close} />}
      {dialog === 'assignment' && (
        <AssignmentDialog
          drivers={drivers}
          given={{ uuidCar: params.get('car') ?? '', uuidDriver: params.get('driver') ?? '' }}
          onClose={close}
        />
      )}
    </Page>
  );
}
