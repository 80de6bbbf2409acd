import type { ReactNode } from 'react';
import { listAreas } from '#api/endpoints/areas';
import { COMPARISONS, FUEL_KEYS, isJudgeableKey } from '#domain/rules/rule';
import { ALL_STATE_KEYS } from '#domain/state/keys';
import { useStateText } from '#ui/entities/car/useStateText';
import type { FormState } from '#ui/kit/forms/useForm';
import { useAccess } from '#ui/kit/hooks/useAccess';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useT } from '#ui/kit/i18n/wording';
import { SelectField } from '#ui/kit/SelectField';
import { TextField } from '#ui/kit/TextField';
import { TimeZoneField } from '#ui/kit/TimeZoneField';
import { WEEK, WeekdayChecks } from '#ui/kit/WeekdayChecks';
import css from './Rules.module.css';
import type { RuleValues } from './ruleValues';
import { useSentence } from './useSentence';

export interface FormProps {
  form: FormState<RuleValues>;
}

type TextName = 'threshold' | 'forSeconds' | 'cooldownMinutes' | 'from' | 'to';

export function Blank({ form, name, unit }: FormProps & { name: TextName; unit?: string }): ReactNode {
  const t = useT();
  const isTime = name === 'from' || name === 'to';
  return (
    <div className={css.blank} data-kind={isTime ? 'time' : 'number'}>
      <TextField
        {...form.field(name)}
        hideLabel
        autoComplete="off"
        label={t(`rules.field.${name}`)}
        type={isTime ? 'time' : 'text'}
        inputMode={isTime ? undefined : 'decimal'}
      />
      {unit}
    </div>
  );
}

export function ConditionSentence({ form }: FormProps): ReactNode {
  const [t, state, sentence] = [useT(), useStateText(), useSentence()];
  const { kind, stateKey } = form.values;
  const areas = useQuery(listAreas, useAccess().may('seePosition') ? {} : undefined).data?.array ?? [];
  const codes = kind === 'STATE' ? state.codes(stateKey) : [];
  const keys = kind === 'FUEL_DROP' ? FUEL_KEYS : ALL_STATE_KEYS.filter(isJudgeableKey);

  const select = (
    name: 'uuidArea' | 'stateKey' | 'comparison' | 'threshold',
    options: { value: string; label: string }[],
    onChange = form.field(name).onChange,
  ): ReactNode => (
    <div key={name} className={css.blank}>
      <SelectField
        {...form.field(name)}
        hideLabel
        label={t(`rules.field.${name}`)}
        placeholder={t('rules.area.choose')}
        options={options}
        onChange={onChange}
      />
    </div>
  );
  // Of the codes with one meaning the last is offered, unless the rule has another.
  const chosen = codes.filter(({ code }) => String(code) === form.values.threshold);
  const codeByWord = new Map([...codes, ...chosen].map(({ code, word }) => [word, code]));
  function chooseKey(key: string): void {
    form.set('stateKey', key);
    const last = state.codes(key).at(-1);
    if (!last) return;
    form.set('comparison', 'EQUAL');
    form.set('threshold', String(last.code));
  }

  return (
    <fieldset className={css.sentence}>
      <legend>{t('rules.when')}</legend>
      {sentence(kind, {
        threshold:
          codes.length > 0 ? (
            select(
              'threshold',
              Array.from(codeByWord, ([label, code]) => ({ value: String(code), label })),
            )
          ) : (
            <Blank
              key="threshold"
              form={form}
              name="threshold"
              unit={state.unit(kind === 'SPEED' ? 'speed' : stateKey)}
            />
          ),
        time: <Blank key="time" form={form} name="forSeconds" unit={t('unit.min')} />,
        from: <Blank key="from" form={form} name="from" />,
        to: <Blank key="to" form={form} name="to" />,
        area: select('uuidArea', [
          ...(kind === 'SPEED' ? [{ value: '', label: t('rules.area.any') }] : []),
          ...areas.map(({ uuid, name }) => ({ value: uuid, label: t('rules.area.named', { name }) })),
        ]),
        key: select(
          'stateKey',
          keys
            .map((key) => ({ value: key, label: state.name(key) }))
            .sort((a, b) => a.label.localeCompare(b.label)),
          chooseKey,
        ),
        comparison: select(
          'comparison',
          COMPARISONS.map((value) => ({ value, label: t(`rules.comparison.${value}`) })),
        ),
      })}
    </fieldset>
  );
}

export function ScheduleSentence({ form }: FormProps): ReactNode {
  const t = useT();
  const { kind, dayArray } = form.values;
  const hasOwnHours = kind === 'OFF_HOURS' || kind === 'NOT_ARRIVED';

  return (
    <fieldset className={css.sentence}>
      <legend>{t(kind === 'OFF_HOURS' ? 'rules.workingDays' : 'rules.schedule')}</legend>
      <div className={css.days}>
        <WeekdayChecks
          value={dayArray.length > 0 ? dayArray : WEEK}
          onChange={(days) => form.set('dayArray', days.length < WEEK.length ? days : [])}
        />
      </div>
      {!hasOwnHours && (
        <>
          <Blank form={form} name="from" />–<Blank form={form} name="to" />
        </>
      )}
      <div className={css.blank}>
        <TimeZoneField {...form.field('timeZone')} hideLabel />
      </div>
      {!hasOwnHours && <p className={css.note}>{t('rules.schedule.hint')}</p>}
    </fieldset>
  );
}
