import { type ReactNode, useEffect } from 'react';
import { useLocation } from 'wouter';
import { getFleetFirmware, updateFleetFirmware, uploadFleetFirmware } from '#api/endpoints/firmware';
import type { FleetFirmware, FleetFirmwareFields } from '#api/entities/firmware';
import { chosenTargets, cleanFirmwareName } from '#domain/firmware';
import { FormModal } from '#ui/forms/FormModal';
import { useForm } from '#ui/forms/useForm';
import { useConsole } from '#ui/hooks/useConsole';
import { useWrite } from '#ui/hooks/useWrite';
import { useT } from '#ui/i18n/useT';
import { FILE_FIELD_BY_CODE, FileFields, fileProblems } from './FileFields';
import { firmwareAddress } from './firmwareAddress';
import { LabelFields } from './LabelFields';
import { RolloutConfirmation } from './RolloutConfirmation';
import { TargetFields } from './TargetFields';
import { UploadProgress } from './UploadProgress';

type Values = FleetFirmwareFields & { file: File | undefined };

const BLANK: Values = {
  file: undefined,
  fileName: '',
  deviceVersion: '',
  module: '',
  version: '',
  uploadMethod: 'SELECTED_CARS',
  uuidCarArray: [],
  uuidCgroupArray: [],
};

interface Props {
  /** Without it, a new upload. */
  stored?: FleetFirmware;
  onClose: () => void;
}

export function FleetFirmwareForm({ stored, onClose }: Props): ReactNode {
  const t = useT();
  const [, navigate] = useLocation();
  const { fleet } = useConsole();
  // The confirmation must count today's fleet, not the one that was loaded at sign-in.
  useEffect(() => fleet.reload(), [fleet]);
  const options = { needsConfirmation: true, isFailureShown: true };
  const upload = useWrite(uploadFleetFirmware, options);
  const update = useWrite(updateFleetFirmware, options);
  const write = stored ? update : upload;

  const form = useForm<Values, unknown>({
    name: 'fleetFirmware',
    initial: { ...BLANK, ...stored },
    fieldByCode: stored ? {} : FILE_FIELD_BY_CODE,
    validate: (values) => ({
      ...(!stored && fileProblems(values)),
      deviceVersion: !values.deviceVersion && 'required',
      module: !values.module && 'required',
      version: !values.version.trim() && 'required',
      uuidCarArray:
        values.uploadMethod === 'SELECTED_CARS' && values.uuidCarArray.length === 0 && 'chooseOne',
      uuidCgroupArray:
        values.uploadMethod === 'CAR_GROUPS' && values.uuidCgroupArray.length === 0 && 'chooseOne',
    }),
    submit(values, edits) {
      const fileName = cleanFirmwareName(values.fileName);
      const targets = chosenTargets(values);
      if (values.file) return upload.run({ ...values, ...targets, fileName, file: values.file });
      return update.update(getFleetFirmware, { fileName }, { ...edits, ...targets });
    },
    onDone() {
      onClose();
      if (upload.args) navigate(firmwareAddress(upload.args.fileName));
    },
  });

  return (
    <>
      <FormModal
        requiredHint
        size="lg"
        form={form}
        title={t(stored ? 'firmware.edit.title' : 'firmware.upload')}
        submitLabel={t('firmware.next')}
        onClose={onClose}
      >
        {!stored && <FileFields chosen={form.field('file')} name={form.field('fileName')} />}
        <LabelFields required field={form.field} />
        <TargetFields
          method={form.field('uploadMethod')}
          cars={form.field('uuidCarArray')}
          groups={form.field('uuidCgroupArray')}
        />
      </FormModal>
      {write.isConfirming && write.args && (
        <RolloutConfirmation
          firmware={write.args}
          isEdit={stored !== undefined}
          onConfirm={write.confirm}
          onCancel={write.cancel}
        />
      )}
      {upload.isRunning && <UploadProgress write={upload} />}
    </>
  );
}
