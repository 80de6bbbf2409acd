import type { ReactNode } from 'react';
import { createAreaLink } from '#api/endpoints/areas';
import { type Crossing, CROSSINGS, flagsOf } from '#ui/areas/crossings';
import { FormModal } from '#ui/forms/FormModal';
import { useForm } from '#ui/forms/useForm';
import { useWrite } from '#ui/hooks/useWrite';
import { useT } from '#ui/i18n/useT';
import { RadioGroup } from '#ui/kit/RadioGroup';
import { type Choice, Picker } from '#ui/pickers/Picker';
import { AREA_SOURCE } from '#ui/pickers/sources';
import { writeEach } from '#ui/pickers/writeEach';

const INITIAL: { areas: Choice[]; when: Crossing } = { areas: [], when: 'both' };

interface Props {
  uuidCar: string;
  linked: ReadonlySet<string>;
  onClose: () => void;
}

export function LinkAreasDialog({ uuidCar, linked, onClose }: Props): ReactNode {
  const t = useT();
  const link = useWrite(createAreaLink, { isFailureShown: true });
  const form = useForm({
    name: 'linkAreas',
    initial: INITIAL,
    validate: ({ areas }) => ({ areas: areas.length === 0 && 'chooseOne' }),
    submit: ({ areas, when }) =>
      writeEach(areas, linked, (uuidArea, options) =>
        link.run({ uuidCar, uuidArea, ...flagsOf(when) }, options),
      ),
    onDone: onClose,
  });
  return (
    <FormModal
      form={form}
      title={t('carAreas.link')}
      submitLabel={t('carAreas.link.submit')}
      onClose={onClose}
    >
      <Picker {...form.field('areas')} label={t('section.areas')} source={AREA_SOURCE} taken={linked} />
      <RadioGroup
        {...form.field('when')}
        inline
        label={t('carAreas.when')}
        options={CROSSINGS.map((value) => ({ value, label: t(`carAreas.when.${value}`) }))}
      />
    </FormModal>
  );
}
