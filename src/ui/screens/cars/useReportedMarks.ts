import { useMemo } from 'react';
import { listEvents } from '#api/endpoints/events';
import { listLastReports } from '#api/endpoints/reports';
import type { Failure } from '#api/failure';
import { DAY_S, HOUR_S, MINUTE_S } from '#domain/constants';
import { MARKS } from '#domain/fleet/marks';
import type { FleetRow } from '#streams/fleet';
import { useAccess } from '#ui/hooks/useAccess';
import { useConsole } from '#ui/hooks/useConsole';
import { useNow } from '#ui/hooks/useNow';
import { useQuery } from '#ui/hooks/useQuery';

const ALARMS_POLL_MS = 15_000;
const REPORTS_POLL_MS = 120_000;

export interface ReportedMarks {
  /** By slot. */
  marks: Uint8Array;
  isRead: boolean;
  failure: Failure | undefined;
  retry: () => void;
}

/** The reasons for attention that are not in a car's state: an alarm in the last 24 hours, and active ECU errors. */
export function useReportedMarks(all: readonly FleetRow[]): ReportedMarks {
  const { rows } = useConsole().fleet;
  const mayDiagnose = useAccess().may('diagnose');
  const since = useNow((now) => now - (now % MINUTE_S) - DAY_S);
  // The period moves by whole hours, so that the same query is polled in between.
  const start = since - (since % HOUR_S);
  const alarms = useQuery(
    listEvents,
    { start, stop: start + DAY_S + 2 * HOUR_S, typeArray: ['alarm_triggered'] },
    { pollMs: ALARMS_POLL_MS },
  );
  const reports = useQuery(listLastReports, mayDiagnose ? { hasActiveErrors: true } : undefined, {
    pollMs: REPORTS_POLL_MS,
  });

  const marks = useMemo(() => {
    const bySlot = new Uint8Array((all.at(-1)?.slot ?? 0) + 1);
    let byVin: Map<string, FleetRow> | undefined;
    function mark({ uuidCar, vin }: { uuidCar: string; vin: string }, bit: number): void {
      const car = uuidCar
        ? rows.find(uuidCar)
        : (byVin ??= new Map(all.map((row) => [row.vin, row]))).get(vin);
      if (car) bySlot[car.slot] = (bySlot[car.slot] ?? 0) | bit;
    }
    // A platform may ignore the filters, so the replies are sifted too.
    for (const event of alarms.data?.array ?? []) {
      if (event.date >= since && event.type.toLowerCase() === 'alarm_triggered') mark(event, MARKS.alarm);
    }
    for (const report of reports.data?.array ?? []) if (report.activeErrors > 0) mark(report, MARKS.ecu);
    return bySlot;
  }, [all, rows, alarms.data, reports.data, since]);

  return {
    marks,
    isRead: Boolean(alarms.data) && (!mayDiagnose || Boolean(reports.data)),
    failure: alarms.failure ?? reports.failure,
    retry: () => [alarms, reports].forEach((query) => query.failure && query.refetch()),
  };
}
