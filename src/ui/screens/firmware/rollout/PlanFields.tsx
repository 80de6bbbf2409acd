import type { ReactNode } from 'react';
import { MOST_UNSTAGED_CARS, planFor, type RolloutPlan, wrongPlanFields } from '#domain/rollouts/plan';
import { typedNumber } from '#domain/typedNumber';
import { Checkbox } from '#ui/kit/Checkbox';
import { FormGrid } from '#ui/kit/forms/formLayout';
import type { BoundField, Problems } from '#ui/kit/forms/useForm';
import { localZone } from '#ui/kit/i18n/localZone';
import { useT } from '#ui/kit/i18n/wording';
import { TextField } from '#ui/kit/TextField';
import { TimeZoneField } from '#ui/kit/TimeZoneField';

/** As typed. What is left empty gets the server's default. */
export interface PlanValues {
  stageArray: string;
  maxErrorPercent: string;
  soakMinutes: string;
  returnMinutes: string;
  parkedOnly: boolean;
  windowFrom: string;
  windowTo: string;
  timeZone: string;
}

export const blankPlan = (): PlanValues => ({
  stageArray: '',
  maxErrorPercent: '',
  soakMinutes: '',
  returnMinutes: '',
  parkedOnly: false,
  windowFrom: '',
  windowTo: '',
  timeZone: localZone(),
});

export function typedPlan(values: PlanValues): Partial<RolloutPlan> {
  const { windowFrom, windowTo, timeZone } = values;
  const numberOf = (text: string): number | undefined =>
    text.trim() ? typedNumber(text.replace('%', '')) : undefined;
  return {
    stageArray: values.stageArray
      .split(/[\s,;%]+/)
      .filter(Boolean)
      .map(typedNumber),
    maxErrorPercent: numberOf(values.maxErrorPercent),
    soakMinutes: numberOf(values.soakMinutes),
    returnMinutes: numberOf(values.returnMinutes),
    parkedOnly: values.parkedOnly,
    ...((windowFrom || windowTo) && { windowFrom, windowTo, timeZone }),
  };
}

const PROBLEMS: Partial<Record<keyof PlanValues, 'rollout.stages' | 'rollout.window'>> = {
  stageArray: 'rollout.stages',
  windowFrom: 'rollout.window',
  windowTo: 'rollout.window',
};

export const planProblems = (values: PlanValues): Problems<PlanValues> =>
  Object.fromEntries(
    wrongPlanFields(planFor(0, typedPlan(values))).map((field) => [field, PROBLEMS[field] ?? 'typedNumber']),
  );

interface Props {
  field: (name: Exclude<keyof PlanValues, 'parkedOnly'>) => BoundField<string>;
  parkedOnly: BoundField<boolean>;
}

export function PlanFields({ field, parkedOnly }: Props): ReactNode {
  const t = useT();
  const usual = planFor(MOST_UNSTAGED_CARS + 1);
  return (
    <>
      <TextField
        {...field('stageArray')}
        autoComplete="off"
        label={t('rollout.field.stageArray')}
        hint={t('rollout.field.stageArray.hint', { most: MOST_UNSTAGED_CARS })}
        placeholder={usual.stageArray.join(', ')}
      />
      <FormGrid columns={3}>
        {(['maxErrorPercent', 'soakMinutes', 'returnMinutes'] as const).map((name) => (
          <TextField
            key={name}
            {...field(name)}
            inputMode="decimal"
            autoComplete="off"
            label={t(`rollout.field.${name}`)}
            placeholder={String(usual[name])}
          />
        ))}
        <TextField {...field('windowFrom')} type="time" label={t('rollout.field.windowFrom')} />
        <TextField {...field('windowTo')} type="time" label={t('rollout.field.windowTo')} />
        <TimeZoneField {...field('timeZone')} />
      </FormGrid>
      <Checkbox {...parkedOnly} label={t('rollout.field.parkedOnly')} />
    </>
  );
}
