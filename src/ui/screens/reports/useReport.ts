import { useMemo, useState } from 'react';
import { createIntl, useIntl } from 'react-intl';
import { useLocation } from 'wouter';
import type { ReportArgs, ReportSettings } from '#api/endpoints/fleetReports';
import { periodOfDays } from '#domain/reports/days';
import { readReportLink, type ReportLink, reportQuery } from '#domain/reports/link';
import { REPORT_LIMITS } from '#domain/reports/report';
import type { Words } from '#domain/wording/format';
import { useConsole } from '#ui/kit/hooks/useConsole';
import { useUrlParams } from '#ui/kit/hooks/useUrlParams';
import { localZone } from '#ui/kit/i18n/localZone';
import { paths } from '#ui/paths';

export interface Report extends ReportLink {
  /** Undefined if the days are in the wrong order, or too many. */
  args: ReportArgs | undefined;
  now: number;
  /** They tell the time in the report's zone. */
  words: Words;
  addressWith: (changes: Partial<ReportLink>) => string;
  change: (changes: Partial<ReportLink>) => void;
}

/** What a report and a mailing of it have in common: all but its kind and its days. */
export function settingsOf(link: ReportLink): Required<ReportSettings> {
  const { groupBy, timeZone, uuidCarArray, uuidCgroupArray, uuidDriver, dayArray, from, to, speedLimit } =
    link;
  return { groupBy, timeZone, uuidCarArray, uuidCgroupArray, uuidDriver, dayArray, from, to, speedLimit };
}

export function useReport(): Report {
  const { serverTime } = useConsole().core;
  const { locale, messages } = useIntl();
  const [params] = useUrlParams();
  const [, navigate] = useLocation();
  const [now, setNow] = useState(() => serverTime.now());
  const link = useMemo(() => readReportLink(params, now, localZone()), [params, now]);
  const { timeZone } = link;
  const words = useMemo(() => createIntl({ locale, messages, timeZone }), [locale, messages, timeZone]);
  const period = periodOfDays(link, timeZone);
  const isFit = period.start < period.stop && period.stop - period.start <= REPORT_LIMITS.seconds;
  const addressWith = (changes: Partial<ReportLink>): string =>
    `${paths.reports}?${reportQuery({ ...link, ...changes })}`;
  return {
    ...link,
    args: isFit ? { ...period, ...settingsOf(link) } : undefined,
    now,
    words,
    addressWith,
    change(changes) {
      setNow(serverTime.now());
      navigate(addressWith(changes), { replace: true });
    },
  };
}
