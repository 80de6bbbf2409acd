import type { ArgsOf } from '#api/endpoint';
import type { PointSink } from '#server/telemetry/pointPages';
import { keysFor } from '#server/telemetry/positions';
import { getLatestPoints, getPointBefore, getTrack } from '#api/endpoints/points';
import type { Caller } from '#server/identity/caller';
import type { StoredCar } from '#server/identity/carDirectory';
import { handleJson, type Route } from '#server/identity/handle';
import { invalid, notFound } from '#server/platform/errors';
import { readPaging } from '#server/platform/http/paging';
import { checkOrder } from '#server/platform/http/period';
import { TrackWriter } from './pointPages';
import type { Cursor } from '#api/codecs';
import type { Context } from '#server/identity/handle';
import { CarState, inStateOrder, type Sample } from './carState';
import { readSamplesBefore, scanHistory } from './history/read';
import { statesPage, TrackPage } from './pointPages';
import { keyFilter, POSITION } from './positions';
import type { TelemetryServices } from './services';

const MAX_TRACK_PAGE_POINTS = 10_000;
/** As many as a socket may watch. */
const MAX_KEYS = 300;

function carWithHistory(caller: Caller, uuid: string, keys: readonly string[]): StoredCar {
  const car = caller.car(uuid, 'seeHistory');
  // A track with its positions left out would pass for an empty one.
  return keys.some((key) => POSITION.has(key)) ? caller.car(uuid, 'seePosition') : car;
}

/** `sinkFor` is given the page's size. */
export async function fillTrackPage<Sink extends PointSink>(
  { uuidCar, start, stop, keyArray, c }: ArgsOf<typeof getTrack>,
  { telemetry, caller }: Context<TelemetryServices>,
  mostPoints: number,
  sinkFor: (limit: number) => Sink,
): Promise<{ sink: Sink; c: Cursor }> {
  const car = carWithHistory(caller, uuidCar, keyArray);
  checkOrder({ start, stop });
  const paging = readPaging(c, mostPoints);
  const sink = sinkFor(paging.limit);
  const page = new TrackPage(sink, paging);
  const period = { start: Math.max(start, paging.after[0] ?? start), stop };
  for await (const points of scanHistory(
    telemetry,
    car.id,
    period,
    keyFilter(caller, car, new Set(keyArray)),
  )) {
    page.add(points);
    if (page.hasMore) break;
  }
  return { sink, c: page.cursors };
}

/** One car that has gone or is forbidden does not fail a list of many, but a call for only such cars is refused. */
export function latestReader(
  { uuidCarArray, keyArray = [] }: ArgsOf<typeof getLatestPoints>,
  { cars, telemetry, caller }: Context<TelemetryServices>,
): (uuid: string) => Sample[] {
  function allowed(uuid: string): StoredCar | undefined {
    const car = cars.get(uuid);
    return car && caller.may('seeState', car) ? car : undefined;
  }
  const [first] = uuidCarArray;
  if (!first) throw invalid('EInvalidArgument', '"uuid_car_array" is required');
  if (!uuidCarArray.some(allowed)) caller.car(first, 'seeState');

  const keys = new Set(keyArray);
  if (keys.size > MAX_KEYS)
    throw invalid('EInvalidArgument', `"key_array" may name ${MAX_KEYS} keys at most`);
  const candidates = inStateOrder(new Set([...keys, 'latitude', 'longitude']));
  const readerFor = (seesPosition: boolean): ((state: CarState) => Sample[]) => {
    const isWanted = keysFor(keys, seesPosition);
    return keys.size > 0
      ? CarState.readerOf(candidates.filter(isWanted))
      : (state) => state.samples(isWanted);
  };
  const [withPosition, without] = [readerFor(true), readerFor(false)];
  return (uuid) => {
    const car = allowed(uuid);
    const state = car && telemetry.states.of(car.id);
    return state ? (caller.may('seePosition', car) ? withPosition : without)(state) : [];
  };
}

export const pointRoutes: Route<TelemetryServices>[] = [
  handleJson(getTrack, async (args, context) => {
    const { sink, c } = await fillTrackPage(
      args,
      context,
      MAX_TRACK_PAGE_POINTS,
      (limit) => new TrackWriter(args.uuidCar, limit),
    );
    if (sink.count === 0 && !c.isBefore) throw notFound('ECarPointNotFound', 'No points in this period');
    return sink.finish(c);
  }),

  handleJson(getPointBefore, async ({ uuidCar, time, keyArray }, { telemetry, caller }) => {
    const car = carWithHistory(caller, uuidCar, keyArray);
    const keys = [...new Set(keyArray)];
    const samples = await readSamplesBefore(
      telemetry,
      car.id,
      time,
      keys.filter(keyFilter(caller, car, new Set(keys))),
    );
    return statesPage([{ uuid: car.uuid, samples }]);
  }),

  handleJson(getLatestPoints, (args, context) => {
    const read = latestReader(args, context);
    return statesPage(Array.from(new Set(args.uuidCarArray), (uuid) => ({ uuid, samples: read(uuid) })));
  }),
];
