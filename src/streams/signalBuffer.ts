import type { SignalSample } from '#api/signalFrames';
import { LIVE_CHART_POINTS } from '#domain/constants';
import type { Series } from '#domain/series';
import { batched, type Clock } from './clock';
import { createStore, type Store } from './store';

/** Views hear of new samples at most ten times a second. */
const NOTICE_MS = 100;

/** The newest samples of each signal. Slots not yet filled are absent, never zero. */
export interface SignalBuffer {
  series: Store<ReadonlyMap<string, Series>>;
  add: (samples: readonly SignalSample[]) => void;
  /** Keeps only these signals, and breaks their lines, since a new stream is about to begin. */
  restart: (signals: readonly string[]) => void;
}

export function createSignalBuffer(clock: Clock): SignalBuffer {
  const series = createStore<ReadonlyMap<string, Series>>(new Map());
  let held = new Map<string, Series>();
  const publish = batched(clock, NOTICE_MS, () => series.set(structuredClone(held)));

  function append({ times, values }: Series, time: number, value: number): void {
    times.push(time);
    values.push(value);
    while (values.filter(Number.isFinite).length > LIVE_CHART_POINTS || Number.isNaN(values[0])) {
      times.shift();
      values.shift();
    }
  }

  return {
    series,
    add(samples) {
      for (const { signal, time, value } of samples) {
        const line = held.get(signal);
        if (line && time > (line.times.at(-1) ?? 0)) append(line, time, value);
      }
      publish();
    },
    restart(signals) {
      held = new Map(signals.map((signal) => [signal, held.get(signal) ?? { times: [], values: [] }]));
      for (const line of held.values()) {
        if (Number.isFinite(line.values.at(-1))) append(line, line.times.at(-1) ?? 0, NaN);
      }
      publish();
    },
  };
}
