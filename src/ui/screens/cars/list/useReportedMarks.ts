import { useMemo } from 'react';
import { listLastReports } from '#api/endpoints/reports';
import { listDueWork } from '#api/endpoints/service';
import type { Failure } from '#api/failure';
import { MARKS } from '#domain/fleet/marks';
import type { FleetRow } from '#streams/fleet';
import { useRecentAlarms } from '#ui/entities/car/useRecentAlarms';
import { useAccess, useFeature } from '#ui/kit/hooks/useAccess';
import { useConsole } from '#ui/kit/hooks/useConsole';
import { useQuery } from '#ui/kit/hooks/useQuery';

const REPORTS_POLL_MS = 120_000;
const SERVICE_POLL_MS = 600_000;

export interface ReportedMarks {
  /** By slot. */
  marks: Uint16Array;
  isRead: boolean;
  /** It comes apart, since the server takes long over it for a large fleet. */
  isDueRead: boolean;
  failure: Failure | undefined;
  retry: () => void;
}

/** The reasons for attention that are not in a car's state: an alarm in the last 24 hours, active ECU errors, and work that is due. */
export function useReportedMarks(all: readonly FleetRow[]): ReportedMarks {
  const { rows } = useConsole().fleet;
  const mayDiagnose = useAccess().may('diagnose');
  const { alarms, query: alarmsQuery } = useRecentAlarms();
  const reports = useQuery(listLastReports, mayDiagnose ? { hasActiveErrors: true } : undefined, {
    pollMs: REPORTS_POLL_MS,
  });

  const hasService = useFeature('service');
  const due = useQuery(listDueWork, hasService ? { isNear: true } : undefined, { pollMs: SERVICE_POLL_MS });
  const marks = useMemo(() => {
    const bySlot = new Uint16Array((all.at(-1)?.slot ?? 0) + 1);
    let byVin: Map<string, FleetRow> | undefined;
    function mark({ uuidCar, vin }: { uuidCar: string; vin: string }, bit: number): void {
      const car = uuidCar
        ? rows.find(uuidCar)
        : (byVin ??= new Map(all.map((row) => [row.vin, row]))).get(vin);
      if (car) bySlot[car.slot] = (bySlot[car.slot] ?? 0) | bit;
    }
    for (const event of alarms) mark(event, MARKS.alarm);
    // A platform may ignore the filter, so the reply is sifted too.
    for (const report of reports.data?.array ?? []) if (report.activeErrors > 0) mark(report, MARKS.ecu);
    for (const { uuidCar } of due.data?.array ?? []) mark({ uuidCar, vin: '' }, MARKS.service);
    return bySlot;
  }, [all, rows, alarms, reports.data, due.data]);

  return {
    marks,
    isRead: Boolean(alarmsQuery.data) && (!mayDiagnose || Boolean(reports.data)),
    isDueRead: !hasService || Boolean(due.data),
    failure: alarmsQuery.failure ?? reports.failure ?? due.failure,
    retry: () => [alarmsQuery, reports, due].forEach((query) => query.failure && query.refetch()),
  };
}
