import { type ReactNode, useMemo } from 'react';
import type { FleetFirmwareFields } from '#api/entities/firmware';
import { countFits } from '#domain/firmware';
import { useFleet } from '#ui/cars/useFleet';
import { useLabel } from '#ui/i18n/useLabel';
import { useT } from '#ui/i18n/useT';
import { Banner } from '#ui/kit/Banner';
import { Button } from '#ui/kit/Button';
import { Modal } from '#ui/kit/Modal';
import { Progress } from '#ui/kit/Progress';
import { Row } from '#ui/kit/Row';
import { Stack } from '#ui/kit/Stack';
import { Stat } from '#ui/kit/Stat';
import { StateView } from '#ui/kit/StateView';
import { useGroupCars } from './useGroupCars';

interface Props {
  firmware: FleetFirmwareFields;
  isEdit: boolean;
  onConfirm: () => void;
  onCancel: () => void;
}

/** Says what a firmware will hit. No number is shown, and nothing can be sent, until every car is counted. */
export function RolloutConfirmation({ firmware, isEdit, onConfirm, onCancel }: Props): ReactNode {
  const t = useT();
  const label = useLabel();
  const { fileName, deviceVersion, uploadMethod, uuidCarArray, uuidCgroupArray } = firmware;
  const fleet = useFleet();
  const members = useGroupCars(uuidCgroupArray);
  const { failure, retry } = fleet.failure ? fleet : members;
  const devices = useMemo(() => {
    if (!fleet.isComplete || !members.cars) return undefined;
    const byCar = new Map(fleet.all.map((car) => [car.uuid, car.deviceVersion]));
    if (uploadMethod === 'ALL_CARS')
      return [...byCar.values(), ...Array.from({ length: fleet.skipped }, () => '')];
    return [...uuidCarArray, ...members.cars].map((uuid) => byCar.get(uuid));
  }, [fleet.isComplete, fleet.all, fleet.skipped, members.cars, uploadMethod, uuidCarArray]);
  const fits = devices && countFits(deviceVersion, devices);
  const obstacle = devices ? devices.length === 0 && t('error.EFirmwareNoCars') : t('firmware.counting');

  return (
    <Modal
      role="alertdialog"
      title={t('firmware.confirm.title', { name: fileName })}
      onClose={onCancel}
      footer={
        <>
          <Button data-autofocus onClick={onCancel}>
            {t('kit.cancel')}
          </Button>
          <Button variant="primary" disabledReason={obstacle || undefined} onClick={onConfirm}>
            {t('firmware.send')}
          </Button>
        </>
      }
    >
      {failure && <StateView kind="failed" code={failure.code} onRetry={retry} />}
      {!failure && !fits && <Progress label={t('firmware.counting')} />}
      {!failure && devices && fits && (
        <Stack>
          <p>
            {t('firmware.confirm.text', {
              count: devices.length,
              device: label('car.deviceVersion.', deviceVersion),
            })}
          </p>
          <Row gap={6} wrap>
            <Stat label={t('firmware.fit.matching')} value={fits.matching} />
            <Stat
              label={t('firmware.fit.differing')}
              value={fits.differing}
              tone={fits.differing > 0 ? 'danger' : undefined}
            />
            <Stat
              label={t('firmware.fit.unknown')}
              value={fits.unknown}
              tone={fits.unknown > 0 ? 'warning' : undefined}
            />
          </Row>
          {fits.differing > 0 && (
            <Banner tone="warning">{t('firmware.confirm.differing', { count: fits.differing })}</Banner>
          )}
          {isEdit && <p>{t('firmware.confirm.edit')}</p>}
        </Stack>
      )}
    </Modal>
  );
}
