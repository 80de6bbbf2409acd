import type { ReactNode } from 'react';
import { listLastReports } from '#api/endpoints/reports';
import { listDueWork } from '#api/endpoints/service';
import type { Car } from '#api/entities/car';
import { isLimited } from '#domain/devices/abilities';
import { CONNECTION_KEYS, connectionOf, lastSeenAt } from '#domain/state/carState';
import { PROBLEM_KEYS, problemsOf } from '#domain/state/problems';
import { useCarState } from '#ui/entities/car/useCarState';
import { useRecentAlarms } from '#ui/entities/car/useRecentAlarms';
import { useStateText } from '#ui/entities/car/useStateText';
import { useEventWording } from '#ui/entities/event/useEventWording';
import { useDueWords } from '#ui/entities/service/useDueWords';
import { Age } from '#ui/kit/Age';
import { Banner } from '#ui/kit/Banner';
import { ButtonLink } from '#ui/kit/Button';
import { useAccess, useFeature } from '#ui/kit/hooks/useAccess';
import { useQuery } from '#ui/kit/hooks/useQuery';
import { useFormat, useT } from '#ui/kit/i18n/wording';
import { Status } from '#ui/kit/Status';
import { paths, withQuery } from '#ui/paths';
import styles from './InfoTab.module.css';

const KEYS = [...new Set([...CONNECTION_KEYS, ...PROBLEM_KEYS])];

/** In the car's latest report. Zero if that is closed to the user, and undefined until it is read. */
function useActiveErrorCount({ vin, rights }: Car): number | undefined {
  const mayDiagnose = useAccess(rights).may('diagnose');
  const { data } = useQuery(listLastReports, mayDiagnose ? { vinArray: [vin] } : undefined);
  if (mayDiagnose && !data) return undefined;
  return data?.array.find((report) => report.vin === vin)?.activeErrors ?? 0;
}

/** What is wrong now. Only a car that is online, and has more than a tracker, can be said to have nothing wrong. */
export function Problems({ car }: { car: Car }): ReactNode {
  const t = useT();
  const format = useFormat();
  const stateText = useStateText();
  const { state, isRead, failure } = useCarState(car.uuid, KEYS);
  const ecuErrors = useActiveErrorCount(car);
  const wording = useEventWording();
  const { alarms, query: alarmQuery } = useRecentAlarms(car.uuid);
  const alarm = alarms.find(({ uuidCar, vin }) => uuidCar === car.uuid || vin === car.vin);
  const { may } = useAccess(car.rights);
  const mayDiagnose = may('diagnose');
  const dueWords = useDueWords();
  const mayBeDue = useFeature('service') && may('seeHistory');
  const dueQuery = useQuery(listDueWork, mayBeDue ? { uuidCar: car.uuid, isNear: true } : undefined);
  const due = dueQuery.data?.array ?? [];
  const isAllRead = Boolean(alarmQuery.data && (dueQuery.data ?? !mayBeDue));
  // The car's strip shows the failure, with its retry button.
  if (!isRead) return !failure && <Banner tone="neutral">{t('kit.loading')}</Banner>;

  const connection = connectionOf(state);
  const isSilent = connection === 'offline' || connection === 'neverSeen';
  const seenAt = lastSeenAt(state);
  const problems = problemsOf(state);
  const [worst] = problems;
  const connect = isLimited(car) && may('administerGroup') && (
    <ButtonLink size="sm" href={withQuery(paths.devices.connect, { car: car.uuid })}>
      {t('devices.connect')}
    </ButtonLink>
  );
  return (
    <>
      {worst && (
        <Banner tone={worst.severity} title={t('car.problems')}>
          {/* The ages tick, and must not be read out each time. */}
          <ul aria-live="off" className={styles.problems}>
            {problems.map((problem) => {
              const at = state.get(problem.key)?.at;
              return (
                <li key={problem.key}>
                  <Status tone={problem.severity} age={at ? <Age at={at} /> : undefined}>
                    {stateText.problem(problem)}
                  </Status>
                </li>
              );
            })}
          </ul>
        </Banner>
      )}
      {alarm && (
        <Banner
          tone="danger"
          title={t('fleet.status.alarm')}
          action={
            <ButtonLink size="sm" href={paths.car(car.uuid).events}>
              {t('car.tab.events')}
            </ButtonLink>
          }
        >
          {[format.dateTime(alarm.date), wording.details(alarm)].filter(Boolean).join(' · ')}
        </Banner>
      )}
      {ecuErrors !== undefined && ecuErrors > 0 && (
        <Banner
          tone="warning"
          title={t('ecus.banner', { count: ecuErrors })}
          action={
            <ButtonLink size="sm" href={withQuery(paths.car(car.uuid).ecus, { view: 'active' })}>
              {t('ecus.banner.open')}
            </ButtonLink>
          }
        />
      )}
      {due.length > 0 && (
        <Banner
          tone="warning"
          title={t('fleet.status.service')}
          action={
            <ButtonLink size="sm" href={withQuery(paths.service, { car: car.uuid })}>
              {t('service.title')}
            </ButtonLink>
          }
        >
          {due.map((work) => `${work.planName}: ${dueWords(work)}`).join('; ')}
        </Banner>
      )}
      {isSilent && (
        <Banner tone="neutral" title={t(`car.problems.${connection}`)} action={!seenAt && connect}>
          {seenAt
            ? t('car.problems.offline.text', { time: format.dateTime(seenAt) })
            : t(isLimited(car) ? 'car.problems.neverSeen.tracker' : 'car.problems.neverSeen.text')}
        </Banner>
      )}
      {!worst &&
        !alarm &&
        !isSilent &&
        ecuErrors === 0 &&
        due.length === 0 &&
        isAllRead &&
        !isLimited(car) && (
          <Banner tone="ok" title={t(mayDiagnose ? 'car.problems.none' : 'car.problems.noneInState')} />
        )}
    </>
  );
}
