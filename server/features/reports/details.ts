/** The rows that a summary's figures are made of. They are cut where the summary cuts, so they add up to it. */
import { nowSeconds } from '#server/platform/time';
import { setImmediate as otherWork } from 'node:timers/promises';
import type { DetailRow } from '#api/endpoints/fleetReports';
import { ENDLESS } from '#domain/drivers/shifts';
import { groupBy } from '#domain/groupBy';
import type { Period } from '#domain/period';
import { regionOf, visitsOf } from '#domain/places/visits';
import { type DetailKind, REPORT_LIMITS } from '#domain/reports/report';
import { overlap } from '#domain/reports/tally';
import { mayUseArea } from '#server/places/ownership';
import { invalid } from '#server/platform/errors';
import type { Paging } from '#server/platform/http/paging';
import { paced } from '#server/platform/paced';
import { spansOf, usageOf } from '#server/telemetry/trips/carRows';
import type { Unstored } from '#server/telemetry/trips/fleetReads';
import { readWays } from '#server/telemetry/trips/readWays';
import { readCars, tally } from '#server/telemetry/trips/tallies';
import { type ReportServices, type Scope, type Shift, shiftsIn, titleOf } from './scope';
import { Sum } from './summary';

type Piece = Period & Partial<DetailRow>;
type Reader = (
  services: ReportServices,
  scope: Scope,
  of: Unstored,
  shifts: readonly Shift[],
) => Promise<[Shift, Piece][]>;

// prettier-ignore
const BLANK = {
  mileage: undefined, time: undefined, maxSpeed: undefined, offHoursMileage: undefined, fuel: undefined, estimatedFuel: undefined,
  mileageWithoutFuel: undefined, isContinued: false, from: undefined, to: undefined, areaName: '', step: undefined, unit: '',
};

/** Each with the shifts that it has a share in, and cut to them. */
function cutTo(shifts: readonly Shift[], pieces: readonly Piece[]): [Shift, Piece][] {
  return shifts.flatMap((shift) =>
    pieces
      .filter(
        (piece) => overlap(piece, shift) > 0 || (piece.start >= shift.start && piece.start < shift.stop),
      )
      .map((piece): [Shift, Piece] => [
        shift,
        { ...piece, start: Math.max(piece.start, shift.start), stop: Math.min(piece.stop, shift.stop) },
      ]),
  );
}

const READERS: Record<DetailKind, Reader> = {
  /** Each trip is given all the time up to the next one, so nothing falls between two. */
  async TRIPS(services, scope, of, shifts) {
    const trips = await spansOf(services.database, scope.period, of, 'trip');
    const stretches = cutTo(
      shifts,
      trips.map((trip, at) => ({ ...trip, stop: trips[at + 1]?.start ?? ENDLESS, time: trip.stop })),
    ).map(([shift, piece]) => ({ ...piece, of, shift }));
    return (await tally(services.telemetry, stretches, [], scope.off)).flatMap(
      ([stretch, counted]): [Shift, Piece][] => {
        if (counted.last === 0) return [];
        const { mileage, time, maxSpeed, offHoursMileage, fuel, estimatedFuel, mileageWithoutFuel } =
          new Sum().add(counted, stretch, scope.norms.get(of.car)).figures();
        const isContinued = counted.trips === 0;
        const ends = {
          from: isContinued ? undefined : stretch.from,
          to: counted.last === stretch.time ? stretch.to : undefined,
        };
        return [
          [
            stretch.shift,
            {
              start: counted.first,
              stop: counted.last,
              mileage,
              time,
              maxSpeed,
              offHoursMileage,
              fuel,
              estimatedFuel,
              mileageWithoutFuel,
              isContinued,
              ...ends,
            },
          ],
        ];
      },
    );
  },
  STOPS: async (services, scope, of, shifts) =>
    cutTo(shifts, await spansOf(services.database, scope.period, of, 'stop')),
  IDLING: async (services, scope, of, shifts) =>
    cutTo(shifts, await usageOf(services.database, scope.period, of, 'idle')),
  async SILENCE(services, scope, of, shifts) {
    const [found, now] = [await usageOf(services.database, scope.period, of, 'silent'), nowSeconds()];
    // The period may reach a little past the present, and a silence that still lasts does not.
    return cutTo(
      shifts,
      found.map((one) => ({ ...one, stop: Math.min(one.stop, now) })),
    );
  },
  async SPEEDING(services, scope, of, shifts) {
    const found = await usageOf(services.database, scope.period, of, `over${scope.speedLimit}`);
    return cutTo(
      shifts,
      found.map((one) => ({ ...one, maxSpeed: Math.round(one.amount ?? 0) })),
    );
  },
  async FUEL(services, scope, of, shifts) {
    const steps: Piece[] = [];
    for (const unit of ['litres', 'percent'] as const)
      for (const one of await usageOf(services.database, scope.period, of, unit))
        steps.push({ ...one, step: one.amount, unit });
    return cutTo(shifts, steps);
  },
  async VISITS({ areas, telemetry }, { reader, period, cars }, of, shifts) {
    if (!reader.may('seePosition', cars.get(of.car))) return [];
    const own = [...areas.all()].filter((area) => mayUseArea(reader, area));
    if (own.length > REPORT_LIMITS.areas)
      throw invalid('EReportAreas', `Visits are listed for up to ${REPORT_LIMITS.areas} areas`);
    const ways = (await readWays(telemetry, [of], period)).get(of.car) ?? [];
    const visits: Piece[] = [];
    for await (const some of paced(own, 10))
      for (const { fields } of some)
        for (const visit of visitsOf(ways, regionOf(fields), period))
          visits.push({ ...visit, areaName: fields.name });
    return cutTo(shifts, visits);
  },
};

/** From after a row's key on, until there are more than `limit`. */
export async function readDetails(
  services: ReportServices,
  scope: Scope,
  kind: DetailKind,
  { after, limit }: Paging,
): Promise<{ key: number[]; row: DetailRow }[]> {
  const [firstCar = 0, lastRow = -1] = after;
  const found: { key: number[]; row: DetailRow }[] = [];
  for await (const some of readCars(
    services.telemetry,
    [...scope.cars.keys()].filter((id) => id >= firstCar),
    20,
  )) {
    for (const [of, shifts] of groupBy(await shiftsIn(services, scope, some, true), (shift) => shift.of)) {
      const car = scope.cars.get(of.car);
      const hidden = scope.reader.may('seePosition', car) ? undefined : { from: undefined, to: undefined };
      const pieces = (await READERS[kind](services, scope, of, shifts)).sort(
        ([, a], [, b]) => a.start - b.start,
      );
      for (const [at, [{ uuidDriver, driverName }, piece]] of pieces.entries())
        if (of.car > firstCar || at > lastRow)
          found.push({
            key: [of.car, at],
            row: {
              ...BLANK,
              ...titleOf(car),
              uuidDriver,
              driverName,
              time: piece.stop - piece.start,
              ...piece,
              ...hidden,
            },
          });
      if (found.length > limit) return found;
      await otherWork();
    }
  }
  return found;
}
