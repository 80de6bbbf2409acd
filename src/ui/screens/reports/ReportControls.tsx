import { SlidersHorizontal, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { listDrivers } from '#api/endpoints/drivers';
import { carName } from '#domain/carName';
import { isOneOf } from '#domain/oneOf';
import { DAYS_PRESETS, isDay, presetDays } from '#domain/reports/days';
import { GROUPINGS, NO_DRIVER, REPORT_KINDS, SUMMARY_KINDS } from '#domain/reports/report';
import { namedCarsText } from '#ui/entities/car/namedCarsText';
import { useFleet } from '#ui/entities/car/useFleet';
import { Button } from '#ui/kit/Button';
import { useAccess } from '#ui/kit/hooks/useAccess';
import { useConsole } from '#ui/kit/hooks/useConsole';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useT } from '#ui/kit/i18n/wording';
import { Row } from '#ui/kit/layout';
import { Segmented } from '#ui/kit/Segmented';
import { SelectField } from '#ui/kit/SelectField';
import { TextField } from '#ui/kit/TextField';
import css from './Reports.module.css';
import { SettingsDialog } from './SettingsDialog';
import type { Report } from './useReport';

/** It keeps what is being typed until that is a day. */
function DayField({
  name,
  value,
  onChange,
}: {
  name: 'first' | 'last';
  value: string;
  onChange: (day: string) => void;
}): ReactNode {
  const t = useT();
  const [typed, setTyped] = useState({ over: value, text: value });
  function type(text: string): void {
    setTyped({ over: value, text });
    if (isDay(text)) onChange(text);
  }
  if (typed.over !== value) setTyped({ over: value, text: value });
  return (
    <TextField
      hideLabel
      type="date"
      name={name}
      label={t(`reports.day.${name}`)}
      value={typed.text}
      onChange={type}
    />
  );
}

export function ReportControls({ report, isBuiltIn }: { report: Report; isBuiltIn: boolean }): ReactNode {
  const t = useT();
  const { serverTime } = useConsole().core;
  const { kind, groupBy, first, last, timeZone, now, uuidCarArray, uuidCgroupArray, uuidDriver, change } =
    report;
  const [isSetting, setSetting] = useState(false);
  const { find } = useConsole().fleet.rows;
  const seesPlaces = useAccess().may('seePosition');
  const drivers = useQuery(listDrivers, isBuiltIn && uuidDriver ? {} : undefined).data?.array;
  useFleet();
  const isSummary = isOneOf(SUMMARY_KINDS, kind);
  const preset = DAYS_PRESETS.find((name) => {
    const days = presetDays(name, now, timeZone);
    return days.first === first && days.last === last;
  });
  const only = uuidCarArray.length === 1 ? find(uuidCarArray[0] ?? '') : undefined;
  const scope = only && uuidCgroupArray.length === 0 ? carName(only) : namedCarsText(t, report);

  return (
    <div className={css.controls}>
      {isBuiltIn && (
        <Row wrap>
          <SelectField
            hideLabel
            name="kind"
            label={t('reports.kind')}
            value={kind}
            onChange={(value) => change({ kind: value })}
            options={REPORT_KINDS.map((value) => ({
              value,
              label: t(`reports.kind.${value}`),
              disabled: value === 'VISITS' && !seesPlaces,
            }))}
          />
          {isSummary && (
            <Segmented
              label={t('reports.by')}
              value={groupBy}
              onChange={(value) => change({ groupBy: value })}
              options={GROUPINGS.map((value) => ({ value, label: t(`reports.by.${value}`) }))}
            />
          )}
        </Row>
      )}
      <Row wrap>
        <Button icon={SlidersHorizontal} aria-haspopup="dialog" onClick={() => setSetting(true)}>
          {`${scope || t('fleet.view.all')} · ${timeZone}`}
        </Button>
        {uuidDriver && (
          <Button icon={X} onClick={() => change({ uuidDriver: '' })}>
            {uuidDriver === NO_DRIVER
              ? t('drivers.nobody')
              : (drivers?.find(({ uuid }) => uuid === uuidDriver)?.name ?? t('reports.column.driver'))}
          </Button>
        )}
      </Row>
      <div className={css.days}>
        <Segmented<(typeof DAYS_PRESETS)[number] | ''>
          label={t('period.label')}
          value={preset ?? ''}
          onChange={(value) => value && change(presetDays(value, serverTime.now(), timeZone))}
          options={DAYS_PRESETS.map((value) => ({ value, label: t(`period.preset.${value}`) }))}
        />
        <Row>
          <DayField name="first" value={first} onChange={(day) => change({ first: day })} />
          <DayField name="last" value={last} onChange={(day) => change({ last: day })} />
        </Row>
      </div>
      {isSetting && (
        <SettingsDialog report={report} isBuiltIn={isBuiltIn} onClose={() => setSetting(false)} />
      )}
    </div>
  );
}
