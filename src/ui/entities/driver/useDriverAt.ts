import { listAssignments } from '#api/endpoints/drivers';
import { isRefusal } from '#api/failure';
import { HOUR_S } from '#domain/constants';
import { assignmentAt, ENDLESS } from '#domain/drivers/shifts';
import { floorTo } from '#domain/motion/spans';
import { useFeature } from '#ui/kit/hooks/useAccess';
import { useLasting, useQuery } from '#ui/kit/hooks/useQuery';

/** Gives the name of the car's driver at each of these moments. It is empty for none, and until it is known. */
export function useDriverAt(
  uuidCar: string | undefined,
  moments: readonly number[],
): { driverAt: (moment: number) => string; isKnown: boolean } {
  // Whole hours, so that a moment which moves on asks the same.
  const start = floorTo(
    HOUR_S,
    moments.reduce((a, b) => Math.min(a, b), ENDLESS),
  );
  const stop =
    floorTo(
      HOUR_S,
      moments.reduce((a, b) => Math.max(a, b), 0),
    ) + HOUR_S;
  const isAsked = useFeature('drivers') && uuidCar && start < stop;
  const query = useQuery(listAssignments, isAsked ? { uuidCar, start, stop } : undefined);
  const assignments = useLasting(query).data?.array.filter((one) => one.uuidCar === uuidCar) ?? [];
  return {
    driverAt: (moment) => assignmentAt(assignments, moment)?.driverName ?? '',
    // One who is refused them has none to wait for.
    isKnown: !isAsked || Boolean(query.data ?? (query.failure && isRefusal(query.failure))),
  };
}
