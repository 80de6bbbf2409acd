import { Cpu, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { listFleetFirmware } from '#api/endpoints/firmware';
import type { FleetFirmware, StatusCounts } from '#api/entities/firmware';
import { FIRMWARE_POLL_MS } from '#domain/firmware';
import { useLabelColumns } from '#ui/entities/firmware/useColumns';
import { Button } from '#ui/kit/Button';
import { useFeature } from '#ui/kit/hooks/useAccess';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useFormat, useT } from '#ui/kit/i18n/wording';
import { Page, PageHeader } from '#ui/kit/Page';
import { Panel } from '#ui/kit/Panel';
import { QueryView, SkippedRows } from '#ui/kit/states/QueryView';
import { StateView } from '#ui/kit/states/StateView';
import { Status } from '#ui/kit/Status';
import { Table } from '#ui/kit/tables/Table';
import type { Column } from '#ui/kit/tables/tableColumns';
import { paths } from '#ui/paths';
import { FirmwareTabs } from './FirmwareTabs';
import { FleetFirmwareForm } from './FleetFirmwareForm';
import { RolloutStatus } from './rollout/RolloutStatus';

export function FirmwaresPage(): ReactNode {
  const t = useT();
  const format = useFormat();
  const query = useQuery(listFleetFirmware, {}, { pollMs: FIRMWARE_POLL_MS });
  const [isUploading, setUploading] = useState(false);

  function progress({ waiting, loaded, error, calledOff }: StatusCounts): ReactNode {
    const tone = waiting + calledOff > 0 ? 'neutral' : 'ok';
    return (
      <Status tone={error > calledOff ? 'danger' : tone}>
        {t('firmware.progress', { loaded, error: error - calledOff, total: waiting + loaded + error })}
      </Status>
    );
  }

  const rolloutColumn: Column<FleetFirmware> = {
    id: 'rollout',
    header: t('rollout.title'),
    isSelfEvident: true,
    cell: ({ rollout }) => rollout && <RolloutStatus {...rollout} />,
  };
  const columns: Column<FleetFirmware>[] = [
    {
      id: 'name',
      header: t('firmware.fileName'),
      cell: ({ fileName }) => <Link href={paths.firmware(fileName)}>{fileName}</Link>,
    },
    { id: 'progress', header: t('firmware.status.LOADED'), cell: ({ counts }) => counts && progress(counts) },
    ...(useFeature('rollouts') ? [rolloutColumn] : []),
    ...useLabelColumns(),
    {
      id: 'created',
      header: t('firmware.created'),
      width: 120,
      hideBelow: 'md',
      cell: ({ created }) => (created ? format.date(created) : undefined),
    },
  ];
  const upload = (
    <Button variant="primary" icon={Upload} onClick={() => setUploading(true)}>
      {t('firmware.upload')}
    </Button>
  );

  return (
    <Page fill>
      <PageHeader title={t('section.firmwares')} count={query.data?.array.length} actions={upload} />
      <FirmwareTabs />
      <SkippedRows count={query.data?.skipped} />
      <Panel flush fill>
        <QueryView query={query}>
          {({ array }) => (
            <Table
              fill
              label={t('section.firmwares')}
              columns={columns}
              rows={array}
              rowKey={({ fileName }) => fileName}
              empty={
                <StateView
                  kind="empty"
                  icon={Cpu}
                  title={t('firmware.empty')}
                  text={t('firmware.empty.fleet')}
                  action={upload}
                />
              }
            />
          )}
        </QueryView>
      </Panel>
      {isUploading && <FleetFirmwareForm onClose={() => setUploading(false)} />}
    </Page>
  );
}
