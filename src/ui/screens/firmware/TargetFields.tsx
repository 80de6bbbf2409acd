import { type ReactNode, useState } from 'react';
import { listCarGroups } from '#api/endpoints/groups';
import { UPLOAD_METHODS } from '#domain/firmware';
import { carName } from '#ui/cars/carName';
import type { BoundField } from '#ui/forms/useForm';
import { useConsole } from '#ui/hooks/useConsole';
import { useQuery } from '#ui/hooks/useQuery';
import { useStore } from '#ui/hooks/useStore';
import { useT } from '#ui/i18n/useT';
import { RadioGroup } from '#ui/kit/RadioGroup';
import { type Choice, Picker } from '#ui/pickers/Picker';
import { CAR_GROUP_SOURCE, CAR_SOURCE } from '#ui/pickers/sources';

interface Props {
  method: BoundField<string>;
  cars: BoundField<string[]>;
  groups: BoundField<string[]>;
}

export function TargetFields({ method, cars, groups }: Props): ReactNode {
  const t = useT();
  const { fleet } = useConsole();
  useStore(fleet.rows);
  const allGroups = useQuery(listCarGroups, method.value === 'CAR_GROUPS' ? {} : undefined).data?.array;
  const [picked, setPicked] = useState<Choice[]>([]);

  function nameOf(uuid: string): string {
    const car = fleet.rows.find(uuid);
    return car ? carName(car) : (allGroups?.find((group) => group.uuid === uuid)?.name ?? '…');
  }

  const bind = (field: BoundField<string[]>): BoundField<Choice[]> => ({
    ...field,
    value: field.value.map((id) => picked.find((choice) => choice.id === id) ?? { id, name: nameOf(id) }),
    onChange(choices) {
      setPicked(choices.filter(({ id }) => !fleet.rows.find(id)));
      field.onChange(choices.map(({ id }) => id));
    },
  });

  return (
    <>
      <RadioGroup
        {...method}
        inline
        label={t('firmware.method')}
        options={UPLOAD_METHODS.map((value) => ({ value, label: t(`firmware.method.${value}`) }))}
      />
      {method.value === 'SELECTED_CARS' && (
        <Picker {...bind(cars)} required label={t('section.cars')} source={CAR_SOURCE} />
      )}
      {method.value === 'CAR_GROUPS' && (
        <Picker
          {...bind(groups)}
          required
          label={t('firmware.method.CAR_GROUPS')}
          source={CAR_GROUP_SOURCE}
        />
      )}
    </>
  );
}
