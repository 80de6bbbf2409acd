import { Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { deleteFleetFirmware, getFleetFirmware } from '#api/endpoints/firmware';
import { listCarGroups } from '#api/endpoints/groups';
import { getRollout } from '#api/endpoints/rollouts';
import type { FleetFirmware } from '#api/entities/firmware';
import { FIRMWARE_POLL_MS } from '#domain/firmware';
import { isSending } from '#domain/rollouts/rolloutMachine';
import { Button, ButtonLink } from '#ui/kit/Button';
import { FormGrid } from '#ui/kit/forms/formLayout';
import { useFeature } from '#ui/kit/hooks/useAccess';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useWrite } from '#ui/kit/hooks/useWrite';
import { useFormat, useLabel, useT } from '#ui/kit/i18n/wording';
import { Row, Stack } from '#ui/kit/layout';
import { Page, PageHeader } from '#ui/kit/Page';
import { Panel } from '#ui/kit/Panel';
import { Progress } from '#ui/kit/Progress';
import { PropertyList } from '#ui/kit/PropertyList';
import { type ScreenProps, useItemName } from '#ui/kit/routing';
import { Stat } from '#ui/kit/Stat';
import { QueryView } from '#ui/kit/states/QueryView';
import { WriteConfirmation } from '#ui/kit/WriteConfirmation';
import { paths } from '#ui/paths';
import { FleetFirmwareForm } from './FleetFirmwareForm';
import { ControlGroup } from './rollout/ControlGroup';
import { RolloutCourse } from './rollout/RolloutCourse';
import { RolloutPanel } from './rollout/RolloutPanel';
import { RolloutCars } from './RolloutCars';

/** The groups that a firmware goes to, and who among their cars is left out. */
function RolloutTargets({ firmware }: { firmware: FleetFirmware }): ReactNode {
  const t = useT();
  const { uploadMethod, uuidCgroupArray, includeUnknown, uuidRemovedCarArray } = firmware;
  const hasGroups = uuidCgroupArray.length > 0;
  const groups = useQuery(listCarGroups, hasGroups ? {} : undefined).data?.array;
  const leavesOut = useFeature('hardware') && uploadMethod !== 'SELECTED_CARS';
  return (
    <>
      {hasGroups && (
        <Row gap={4} wrap>
          {uuidCgroupArray.map((uuid) => (
            <Link key={uuid} href={paths.carGroup(uuid).main}>
              {groups?.find((group) => group.uuid === uuid)?.name ?? '…'}
            </Link>
          ))}
        </Row>
      )}
      {leavesOut && (
        <p>
          {t(includeUnknown ? 'firmware.unknownIncluded' : 'firmware.unknownLeftOut')}{' '}
          {uuidRemovedCarArray.length > 0 && t('firmware.removed', { count: uuidRemovedCarArray.length })}
        </p>
      )}
    </>
  );
}

function FirmwareView({ firmware }: { firmware: FleetFirmware }): ReactNode {
  const t = useT();
  const label = useLabel();
  const format = useFormat();
  const [, navigate] = useLocation();
  const [isEditing, setEditing] = useState(false);
  const deletion = useWrite(deleteFleetFirmware, { needsConfirmation: true });
  const { fileName, counts, sha256 } = firmware;
  const hasRollout = useFeature('rollouts') && firmware.rollout !== undefined;
  const rolloutQuery = useQuery(getRollout, hasRollout ? { fileName } : undefined, {
    pollMs: FIRMWARE_POLL_MS,
  });
  const rollout = rolloutQuery.data;

  async function remove(): Promise<void> {
    if ((await deletion.run({ fileName })).ok) navigate(paths.firmwares, { replace: true });
  }

  const actions = (
    <>
      <Button
        icon={Pencil}
        disabledReason={firmware.rollout?.state === 'CANCELLED' ? t('rollout.state.CANCELLED') : undefined}
        onClick={() => setEditing(true)}
      >
        {t('firmware.edit')}
      </Button>
      <Button icon={Trash2} onClick={() => void remove()}>
        {t('firmware.delete')}
      </Button>
    </>
  );
  return (
    <Page>
      <PageHeader title={fileName} actions={actions} />
      {hasRollout && (
        <QueryView query={rolloutQuery}>
          {(read) => <RolloutPanel fileName={fileName} rollout={read} />}
        </QueryView>
      )}
      {rollout && rollout.state !== 'CANCELLED' && rollout.stage < rollout.stageArray.length && (
        <ControlGroup fileName={fileName} />
      )}
      <FormGrid columns={2}>
        <Panel title={t('firmware.file')}>
          <PropertyList
            items={[
              {
                label: t('car.field.deviceVersion'),
                value: label('car.deviceVersion.', firmware.deviceVersion),
              },
              { label: t('firmware.module'), value: label('ecus.moduleType.', firmware.module) },
              { label: t('firmware.version'), value: firmware.version },
              { label: t('firmware.size'), value: firmware.size ? format.bytes(firmware.size) : undefined },
              { label: 'SHA-256', value: sha256 && <code>{sha256}</code> },
            ]}
          />
        </Panel>
        <Panel title={label('firmware.method.', firmware.uploadMethod)}>
          <Stack>
            <RolloutTargets firmware={firmware} />
            {counts && (
              <>
                <Row gap={6} wrap>
                  <Stat label={t('firmware.status.WAITING')} value={counts.waiting} />
                  <Stat
                    label={t('firmware.status.LOADED')}
                    value={counts.loaded}
                    tone={counts.loaded > 0 ? 'ok' : undefined}
                  />
                  <Stat
                    label={t('firmware.status.ERROR')}
                    value={counts.error - counts.calledOff}
                    tone={counts.error > counts.calledOff ? 'danger' : undefined}
                  />
                  {counts.calledOff > 0 && <Stat label={t('firmware.calledOff')} value={counts.calledOff} />}
                </Row>
                <Progress
                  label={t('firmware.status.LOADED')}
                  value={counts.loaded / (counts.waiting + counts.loaded + counts.error || 1)}
                />
              </>
            )}
            {counts?.waiting !== 0 && (!rollout || isSending(rollout.state)) && (
              <p>{t('firmware.waitingHint')}</p>
            )}
          </Stack>
        </Panel>
      </FormGrid>
      <RolloutCars fileName={fileName} isStaged={(firmware.rollout?.stageCount ?? 0) > 1} />
      {rollout && <RolloutCourse rollout={rollout} />}
      {isEditing && <FleetFirmwareForm stored={firmware} onClose={() => setEditing(false)} />}
      <WriteConfirmation
        danger
        write={deletion}
        title={t('firmware.delete.title', { name: fileName })}
        confirmLabel={t('firmware.delete')}
      >
        {t('firmware.delete.text')}
      </WriteConfirmation>
    </Page>
  );
}

export function FirmwarePage({ item: fileName }: ScreenProps): ReactNode {
  const t = useT();
  const query = useQuery(getFleetFirmware, { fileName }, { pollMs: FIRMWARE_POLL_MS });
  useItemName(fileName);
  return (
    <QueryView query={query} action={<ButtonLink href={paths.firmwares}>{t('firmware.toList')}</ButtonLink>}>
      {(firmware) => <FirmwareView key={fileName} firmware={firmware} />}
    </QueryView>
  );
}
