import { ById } from '#server/platform/byId';
import type { Progress } from '../history/progress';
import type { Stores } from '../stores';
import { Fold, noFindings } from './fold';

export interface LiveFold extends Pick<Progress, 'filedUntil' | 'keptFrom'> {
  fold: Fold;
  /** How long the car's tail was. If it is not that now, a write has failed. */
  count: number;
  /** The time of the car's newest point. */
  newest: number;
  /** Its stored history was being gone through again when it was loaded. */
  isRebuilt: boolean;
}

/**
 * Later points can go straight into the fold. A mark that the car is offline is filed but not folded, so the backlog that
 * the car then sends is late for its blocks only.
 */
export const foldedUntil = ({ memory }: Fold, filedUntil: number): number =>
  Math.min(filedUntil, memory.motion.time);

/** A car that had so many points to file is reporting often, and would have its fold read back at once. */
const BUSY_TAIL = 10;

/** Each reporting car's fold as of its newest point, with the trips and ways found in its tail. It is only a cache of its stored fold and its tail. */
export class LiveFolds {
  private readonly byCar = new ById<LiveFold>();

  constructor(private readonly stores: Pick<Stores, 'database' | 'cars' | 'finders' | 'tails' | 'states'>) {
    const { changes } = stores.database;
    changes.on(
      'pointsTaken',
      (points, _record, isForeign) => isForeign && points.forEach(([car]) => this.byCar.delete(car)),
    );
    changes.on('pointsFiled', ({ cars }, _record, isForeign) =>
      cars.forEach((car) => (isForeign ? this.byCar.delete(car) : this.noteFiled(car))),
    );
    changes.on('historyChanged', ({ car }) => this.byCar.delete(car));
    changes.on('carRemoved', ({ id }) => this.byCar.delete(id));
  }

  cached(car: number): LiveFold | undefined {
    const live = this.byCar.get(car);
    return live?.count === this.stores.tails.countOf(car) ? live : undefined;
  }

  load(progress: Progress): LiveFold {
    const { car, filedUntil, keptFrom } = progress;
    const tail = this.stores.tails.of(car);
    const fold = this.filed(progress);
    const until = foldedUntil(fold, filedUntil);
    for (const point of tail) if (point.time > until) fold.add(point);
    // They were stored when their points came.
    fold.findings.events = [];
    const live = {
      fold,
      filedUntil,
      keptFrom,
      isRebuilt: progress.lateSince !== null,
      count: tail.length,
      newest: Math.max(filedUntil, tail.at(-1)?.time ?? 0),
    };
    this.byCar.set(car, live);
    return live;
  }

  of(progress: Progress): Fold {
    return (this.cached(progress.car) ?? this.load(progress)).fold;
  }

  /** The fold as of the car's last block. */
  filed({ car, memory, filedUntil }: Progress): Fold {
    const fold = new Fold(this.stores, car, memory === null ? undefined : JSON.parse(memory));
    // While a long history is gone through again, the car's state is enough to find its next events by.
    const samples = memory === null ? this.stores.states.of(car)?.samples() : undefined;
    const known = samples?.filter(({ time }) => time <= filedUntil) ?? [];
    if (known.length > 0)
      fold.add({ time: filedUntil, values: Object.fromEntries(known.map(({ key, value }) => [key, value])) });
    fold.findings = noFindings();
    return fold;
  }

  private noteFiled(car: number): void {
    const live = this.byCar.get(car);
    if (live && live.count >= BUSY_TAIL)
      [live.count, live.filedUntil, live.fold.findings] = [0, live.newest, noFindings()];
    else this.byCar.delete(car);
  }
}
