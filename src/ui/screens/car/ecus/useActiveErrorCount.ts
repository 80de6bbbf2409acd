import { listLastReports } from '#api/endpoints/reports';
import type { Car } from '#api/entities/car';
import { useAccess } from '#ui/hooks/useAccess';
import { useQuery } from '#ui/hooks/useQuery';

/** In the car's latest report. Zero also while it is unknown, or closed to the user. */
export function useActiveErrorCount({ vin, rights }: Car): number {
  const mayDiagnose = useAccess(rights).may('diagnose');
  const { data } = useQuery(listLastReports, mayDiagnose ? { vinArray: [vin] } : undefined);
  return data?.array.find((report) => report.vin === vin)?.activeErrors ?? 0;
}
