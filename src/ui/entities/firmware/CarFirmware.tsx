import { Cpu, Trash2, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { deleteCarFirmware, listCarFirmware } from '#api/endpoints/firmware';
import type { Car } from '#api/entities/car';
import type { CarFirmware as Delivery } from '#api/entities/firmware';
import { FIRMWARE_LIST_LIMIT } from '#domain/constants';
import { FIRMWARE_POLL_MS } from '#domain/firmware';
import { Button, IconButton } from '#ui/kit/Button';
import { useAccess } from '#ui/kit/hooks/useAccess';
import { useWrite } from '#ui/kit/hooks/useWrite';
import { useLabel, useT } from '#ui/kit/i18n/wording';
import { Panel } from '#ui/kit/Panel';
import { Gate } from '#ui/kit/states/Gate';
import { QueryView, SkippedRows } from '#ui/kit/states/QueryView';
import { StateView } from '#ui/kit/states/StateView';
import { Pager } from '#ui/kit/tables/Pager';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';
import { usePages } from '#ui/kit/tables/usePages';
import { WriteConfirmation } from '#ui/kit/WriteConfirmation';
import { CarFirmwareForm } from './CarFirmwareForm';
import { useLabelColumns, useStatusColumn } from './useColumns';

function Files({ uuidCar }: { uuidCar: string }): ReactNode {
  const t = useT();
  const label = useLabel();
  const { reason } = useAccess();
  const pages = usePages(
    listCarFirmware,
    { uuidCar },
    { limit: FIRMWARE_LIST_LIMIT, pollMs: FIRMWARE_POLL_MS },
  );
  const { query } = pages;
  const deletion = useWrite(deleteCarFirmware, { needsConfirmation: true });
  const columns: Column<Delivery>[] = [
    { id: 'name', header: t('firmware.fileName'), cell: (row) => row.fileName },
    useStatusColumn(),
    {
      id: 'type',
      header: t('firmware.type'),
      width: 110,
      hideBelow: 'sm',
      cell: (row) => (row.isMultiCar ? t('firmware.forFleet') : label('firmware.type.', row.type)),
    },
    ...useLabelColumns(),
    {
      id: 'delete',
      header: t('firmware.delete'),
      hideHeader: true,
      width: 52,
      cell: ({ fileName, isMultiCar }) => (
        <IconButton
          size="sm"
          icon={Trash2}
          label={t('firmware.delete.named', { name: fileName })}
          disabledReason={isMultiCar ? reason('administerFleet') : undefined}
          onClick={() => void deletion.run({ uuidCar, fileName })}
        />
      ),
    },
  ];
  return (
    <>
      <SkippedRows count={query.data?.skipped} />
      <QueryView query={query}>
        {({ array }) => (
          <Table
            label={t('section.firmwares')}
            columns={columns}
            rows={array}
            rowKey={(row) => row.fileName}
            empty={<StateView kind="empty" icon={Cpu} title={t('firmware.empty')} />}
          />
        )}
      </QueryView>
      <Pager {...pages} />
      <WriteConfirmation
        danger
        write={deletion}
        title={t('firmware.delete.title', { name: deletion.args?.fileName ?? '' })}
        confirmLabel={t('firmware.delete')}
      >
        {t('firmware.delete.carText')}
      </WriteConfirmation>
    </>
  );
}

export function CarFirmware({ car }: { car: Car }): ReactNode {
  const t = useT();
  const { reason } = useAccess(car.rights);
  const [isUploading, setUploading] = useState(false);
  const upload = (
    <Button
      size="sm"
      icon={Upload}
      disabledReason={reason('uploadCarFirmware')}
      onClick={() => setUploading(true)}
    >
      {t('firmware.upload')}
    </Button>
  );
  return (
    <Panel flush title={t('section.firmwares')} actions={upload}>
      <Gate needs={['uploadCarFirmware']} rights={car.rights}>
        <Files uuidCar={car.uuid} />
      </Gate>
      {isUploading && <CarFirmwareForm car={car} onClose={() => setUploading(false)} />}
    </Panel>
  );
}
