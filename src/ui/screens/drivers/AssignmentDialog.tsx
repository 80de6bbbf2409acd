import { type ReactNode, useState } from 'react';
import {
  type Assignment,
  createAssignment,
  type Driver,
  listAssignments,
  updateAssignment,
} from '#api/endpoints/drivers';
import type { Outcome } from '#api/failure';
import { fromLocalText, localText, type Period } from '#domain/period';
import { CarsPicker } from '#ui/entities/car/CarsPicker';
import { Banner } from '#ui/kit/Banner';
import { Button } from '#ui/kit/Button';
import { FormGrid } from '#ui/kit/forms/formLayout';
import { FormModal } from '#ui/kit/forms/FormModal';
import { useForm } from '#ui/kit/forms/useForm';
import { useConsole } from '#ui/kit/hooks/useConsole';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useWrite } from '#ui/kit/hooks/useWrite';
import { localZone } from '#ui/kit/i18n/localZone';
import { useFormat, useT } from '#ui/kit/i18n/wording';
import { SelectField } from '#ui/kit/SelectField';
import { TextField } from '#ui/kit/TextField';

interface Props {
  drivers: readonly Driver[];
  /** With a `uuid` it is corrected, and else it fills a new one in. */
  given: Partial<Assignment>;
  onClose: () => void;
}

export function AssignmentDialog({ drivers, given, onClose }: Props): ReactNode {
  const [t, format] = [useT(), useFormat()];
  const { serverTime } = useConsole().core;
  const [now] = useState(() => serverTime.now());
  const create = useWrite(createAssignment, { isFailureShown: true });
  const update = useWrite(updateAssignment, { isFailureShown: true });
  /** A time that was left as it is keeps its seconds. */
  const timeOf = (text: string, former = 0): number =>
    former && localText(former) === text ? former : (fromLocalText(text) ?? 0);
  const periodOf = (values: { start: string; stop: string }): Period => ({
    start: timeOf(values.start, given.start),
    stop: timeOf(values.stop, given.stop),
  });

  const form = useForm({
    name: 'assignment',
    initial: {
      uuidDriver: given.uuidDriver ?? '',
      cars: given.uuidCar ? [given.uuidCar] : [],
      start: localText(given.start ?? now),
      stop: given.stop ? localText(given.stop) : '',
    },
    validate: (values) => ({
      uuidDriver: !values.uuidDriver && 'required',
      cars: values.cars.length === 0 && 'required',
      start: !periodOf(values).start && 'required',
      stop: values.stop !== '' && periodOf(values).stop <= periodOf(values).start && 'endBeforeStart',
    }),
    submit(values): Promise<Outcome<unknown>> {
      const fields = { uuidDriver: values.uuidDriver, uuidCar: values.cars[0] ?? '', ...periodOf(values) };
      return given.uuid ? update.run({ ...fields, uuid: given.uuid }) : create.run(fields);
    },
    onDone: onClose,
  });

  const {
    uuidDriver,
    cars: [uuidCar],
  } = form.values;
  const period = periodOf(form.values);
  const ofCar =
    useQuery(listAssignments, uuidCar && period.start ? { uuidCar, ...period } : undefined).data?.array ?? [];
  const ofDriver =
    useQuery(listAssignments, uuidDriver && period.start ? { uuidDriver, ...period } : undefined).data
      ?.array ?? [];
  const clash = [...ofCar, ...ofDriver].find(
    ({ uuid, isByKey }) => uuid !== given.uuid && isByKey === (given.isByKey ?? false),
  );
  const handOver = clash && clash.start < period.start && !clash.stop && (
    <Button
      size="sm"
      busy={update.isRunning}
      onClick={() => void update.run({ ...clash, stop: period.start }, { isFailureShown: false })}
    >
      {t('assignments.handOver')}
    </Button>
  );
  return (
    <FormModal
      title={t(given.uuid ? 'assignments.edit' : 'assignments.add')}
      form={form}
      submitLabel={t('kit.save')}
      onClose={onClose}
    >
      <SelectField
        {...form.field('uuidDriver')}
        required
        label={t('reports.column.driver')}
        options={drivers.map(({ uuid, name }) => ({ value: uuid, label: name }))}
      />
      <CarsPicker single {...form.field('cars')} />
      <FormGrid columns={2}>
        <TextField
          {...form.field('start')}
          required
          type="datetime-local"
          label={t('assignments.start')}
          hint={localZone()}
        />
        <TextField
          {...form.field('stop')}
          type="datetime-local"
          label={t('assignments.stop')}
          hint={t('assignments.stop.hint')}
        />
      </FormGrid>
      {clash && !form.isSubmitting && (
        <Banner tone="warning" title={t('assignments.clash')} action={handOver}>
          {`${clash.driverName} · ${clash.carName} · ${format.dateTime(clash.start)} – ${clash.stop ? format.dateTime(clash.stop) : t('assignments.endless')}`}
        </Banner>
      )}
    </FormModal>
  );
}
