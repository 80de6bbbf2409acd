import { ById } from '#server/platform/byId';
import type { Database } from '#server/platform/db/database';
import { CarState, type Sample } from './carState';
import type { Fold } from './findings/fold';
import type { RecordedPoint } from './history/tails';

declare module '#server/platform/db/changes' {
  interface Topics {
    /** Whether cars are driving, and since when. It is state, but not history. */
    statusChanged: RecordedPoint[];
    /** Values that are only shown, and are no history. */
    pointsPassed: RecordedPoint[];
  }
}

/** The newest value of each key of each car. A state is saved when its car's tail is filed. */
export class LatestStates {
  /** A state stays JSON until it is needed, which most of a large fleet's are not at the start. */
  private readonly byCar = new ById<CarState | string>();
  private readonly listeners: ((points: readonly RecordedPoint[]) => void)[] = [];

  static async load(database: Database): Promise<LatestStates> {
    const states = new LatestStates();
    for (const { car, data } of await database.read.selectFrom('carStates').select(['car', 'data']).execute())
      states.byCar.set(car, data);
    for (const topic of ['pointsTaken', 'statusChanged', 'pointsPassed'] as const)
      database.changes.on(topic, (points) => states.apply(points));
    database.changes.on('carRemoved', ({ id }) => states.byCar.delete(id));
    return states;
  }

  of(car: number): CarState | undefined {
    const known = this.byCar.get(car);
    if (typeof known !== 'string') return known;
    const state = CarState.from(JSON.parse(known));
    this.byCar.set(car, state);
    return state;
  }

  /** For going through the whole fleet: it keeps no state parsed that was not. */
  sampleOf(car: number, key: string): Sample | undefined {
    const known = this.byCar.get(car);
    if (typeof known !== 'string') return known?.get(key);
    // Within a text the quotes would be escaped, so this is found only at the start of the sample.
    const start = known.indexOf(`{"key":${JSON.stringify(key)},`);
    const end = known.indexOf('}', known.indexOf(',"time":', start));
    return start < 0 ? undefined : JSON.parse(known.slice(start, end + 1));
  }

  /** Hears of the points that have changed a state. */
  listen(listener: (points: readonly RecordedPoint[]) => void): void {
    this.listeners.push(listener);
  }

  /** `pending` is a point that is about to be applied. */
  toJson(car: number, pending?: RecordedPoint): string {
    const samples = this.of(car)?.samples() ?? [];
    if (!pending) return JSON.stringify(samples);
    const state = CarState.from(samples);
    state.apply({ time: pending[1], values: pending[2] });
    return JSON.stringify(state.samples());
  }

  /** The point that brings the car's status up to that of its fold, if they differ. */
  newStatus(car: number, { status, memory }: Fold): RecordedPoint | undefined {
    if (!status) return undefined;
    const state = this.of(car);
    const motion = Number(status.isDriving);
    if (state?.holds('motion', motion) && state.holds('motion_since', status.since)) return undefined;
    const time = Math.max(memory.motion.time, state?.get('motion')?.time ?? 0);
    return [car, time, { motion, motion_since: status.since }];
  }

  private apply(points: readonly RecordedPoint[]): void {
    const news = points.filter((point) => {
      let state = this.of(point[0]);
      if (!state) this.byCar.set(point[0], (state = new CarState()));
      return state.apply({ time: point[1], values: point[2] });
    });
    if (news.length > 0) for (const listener of this.listeners) listener(news);
  }
}
