import type { ArgsOf } from '#api/endpoint';
import { getTrack } from '#api/endpoints/points';
import { type History, inTimeOrder, type Series } from '#domain/series';
import { createStore, type Store } from '#streams/store';
import type { Core } from './core';
import { createPager, type Pager } from './pager';

/** Small enough that decoding one page does not hold up the main thread. */
const POINTS_PER_PAGE = 5000;

export interface HistoryLoader extends Pager<ArgsOf<typeof getTrack>> {
  /** Empty until the last page is in. */
  history: Store<History | undefined>;
}

/** Loads the stored points of a car, as one series per key, for a track or for charts. */
export function createHistoryLoader(core: Core): HistoryLoader {
  const history = createStore<History | undefined>(undefined);
  const collected = new Map<string, Series>();

  function discard(): void {
    collected.clear();
    history.set(undefined);
  }

  const pager = createPager(core, getTrack, {
    pageSize: () => POINTS_PER_PAGE,
    restart: discard,
    discard,
    take(points, { start, stop }) {
      let reached = start;
      for (const { state } of points) {
        for (const { key, value, valid, updateAt } of state) {
          const series = collected.get(key) ?? { times: [], values: [] };
          collected.set(key, series);
          series.times.push(updateAt);
          series.values.push(valid && typeof value === 'number' ? value : NaN);
          reached = updateAt;
        }
      }
      return Math.min(1, Math.max(0, (reached - start) / (stop - start || 1)));
    },
    publish() {
      history.set(new Map(Array.from(collected, ([key, series]) => [key, inTimeOrder(series)])));
      collected.clear();
    },
  });
  return { ...pager, history };
}
