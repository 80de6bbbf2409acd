import {
  BatteryWarning,
  CalendarClock,
  CircleGauge,
  Cpu,
  Fuel,
  type LucideIcon,
  Siren,
  Wrench,
} from 'lucide-react';
import type { ReactNode } from 'react';
import {
  ACTIVITIES,
  countOf,
  type FleetStatus,
  MARKS,
  type Reason,
  REASONS,
  STATUS_MASKS,
} from '#domain/fleet/marks';
import { isOneOf } from '#domain/oneOf';
import { Button } from '#ui/kit/Button';
import { ErrorText } from '#ui/kit/ErrorText';
import { useAccess, useFeature } from '#ui/kit/hooks/useAccess';
import { useStore } from '#ui/kit/hooks/useConsole';
import { useFormat, useT } from '#ui/kit/i18n/wording';
import { Status } from '#ui/kit/Status';
import styles from './Cars.module.css';
import type { FleetScope } from './useFleetScope';
import { useFleetWatch } from './useFleetWatch';

const TONES = { driving: 'accent', parked: 'ok', offline: 'neutral', attention: 'warning' } as const;

const REASON_ICONS: Record<Reason, LucideIcon> = {
  alarm: Siren,
  battery: BatteryWarning,
  tyres: CircleGauge,
  fuel: Fuel,
  fault: Wrench,
  ecu: Cpu,
  service: CalendarClock,
};

interface Props {
  scope: FleetScope;
  status: FleetStatus | undefined;
  onChange: (status: FleetStatus | undefined) => void;
}

/** How many of the cars within the other filters have each status. Each count is a filter itself. */
export function FleetCounts({ scope, status, onChange }: Props): ReactNode {
  const t = useT();
  const format = useFormat();
  const mayDiagnose = useAccess().may('diagnose');
  const hasService = useFeature('service');
  useStore(useFleetWatch());

  const { marksOf, isCounted } = scope.live;
  const histogram = new Uint32Array(2 * MARKS.service);
  let total = 0;
  for (const car of scope.rows) {
    if (!isCounted(car)) continue;
    const marks = marksOf(car.slot);
    histogram[marks] = (histogram[marks] ?? 0) + 1;
    total += 1;
  }
  const isFinal = (name: FleetStatus): boolean =>
    scope.isCounted && (scope.isDueRead || !(STATUS_MASKS[name] & MARKS.service));
  const unknown = ACTIVITIES.reduce((left, name) => left - countOf(histogram, name), total);

  const chip = (name: FleetStatus, label: ReactNode): ReactNode => (
    <button
      key={name}
      type="button"
      className={styles.count}
      aria-pressed={name === status}
      onClick={() => onChange(name === status ? undefined : name)}
    >
      {label} <strong>{format.number(countOf(histogram, name)) + (isFinal(name) ? '' : '+')}</strong>
    </button>
  );

  return (
    <div role="group" aria-label={t('fleet.counts')} aria-busy={scope.isCounting} className={styles.counts}>
      {[...ACTIVITIES, 'attention' as const].map((name) =>
        chip(name, <Status tone={TONES[name]}>{t(`fleet.status.${name}`)}</Status>),
      )}
      {scope.countFailure ? (
        <span role="alert" data-failed-read className={styles.note}>
          {t('fleet.counts.failed')} <ErrorText code={scope.countFailure.code} />
          <Button size="sm" onClick={scope.recount}>
            {t('fleet.counts.retry')}
          </Button>
        </span>
      ) : (
        <span className={styles.note}>
          {scope.isCounting
            ? t('fleet.counts.incomplete')
            : scope.isCounted && unknown > 0 && t('fleet.counts.closed', { count: unknown })}
        </span>
      )}
      {(status === 'attention' || isOneOf(REASONS, status ?? '')) && (
        <div className={styles.reasonCounts}>
          {REASONS.filter(
            (reason) => (reason !== 'ecu' || mayDiagnose) && (reason !== 'service' || hasService),
          ).map((reason) => {
            const Icon = REASON_ICONS[reason];
            return chip(
              reason,
              <>
                <Icon size={15} />
                {t(`fleet.status.${reason}`)}
              </>,
            );
          })}
        </div>
      )}
    </div>
  );
}
