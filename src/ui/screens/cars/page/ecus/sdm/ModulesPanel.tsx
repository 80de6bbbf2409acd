import type { ReactNode } from 'react';
import { listModules } from '#api/endpoints/sdm';
import type { SdmModule } from '#api/entities/sdm';
import { moduleVersionText } from '#domain/ecu/catalogue';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useLabel, useT } from '#ui/kit/i18n/wording';
import { Panel } from '#ui/kit/Panel';
import { QueryView, SkippedRows } from '#ui/kit/states/QueryView';
import { StateView } from '#ui/kit/states/StateView';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';

export function ModulesPanel({ uuidCar }: { uuidCar: string }): ReactNode {
  const t = useT();
  const label = useLabel();
  const query = useQuery(listModules, { uuidCar });
  const columns: Column<SdmModule>[] = [
    { id: 'type', header: t('sdm.module.type'), cell: (row) => label('ecus.moduleType.', row.moduleType) },
    { id: 'description', header: t('sdm.module.description'), cell: (row) => row.description },
    {
      id: 'version',
      header: t('sdm.module.version'),
      width: 76,
      align: 'end',
      cell: (row) => moduleVersionText(row.version),
    },
  ];
  return (
    <Panel flush title={t('sdm.modules')}>
      <QueryView query={query}>
        {({ array, skipped }) => (
          <>
            <SkippedRows count={skipped} />
            <Table
              label={t('sdm.modules')}
              columns={columns}
              rows={array}
              rowKey={(row) => array.indexOf(row)}
              empty={
                <StateView kind="empty" title={t('ecus.no.modules')} text={t('sdm.modules.emptyText')} />
              }
            />
          </>
        )}
      </QueryView>
    </Panel>
  );
}
