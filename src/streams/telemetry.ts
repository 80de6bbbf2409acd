import type { Point } from '#api/entities/point';
import type { Failure } from '#api/failure';
import type { CarState, Sample } from '#domain/state/carState';
import { batched, type Clock, type ServerTime } from './clock';
import { replaces, stampOf } from './sampleOrder';

/** Ten notices a second look live and leave the main thread free. */
const NOTICE_INTERVAL_MS = 100;

interface StoredSample extends Sample {
  /** The store's own count when the socket brought this; 0 for a sample that was read. */
  arrival: number;
  /** The car's own time, which orders samples; `at` is never in the future. Absent when it is far ahead. */
  stamp?: number;
}

/** A new object after each notice. The `state` inside it is shared and changes in place. */
export interface CarTelemetry {
  state: CarState;
  /** Whether a read of the latest values has come back, so that an empty state means "no data". */
  isRead: boolean;
  /** Whether a read of every key has ended. Until then the state has only the keys that other views asked for. */
  isWhole: boolean;
  failure?: Failure;
}

export interface Telemetry {
  get: (car: string) => CarTelemetry;
  subscribe: (car: string, listener: () => void) => () => void;
  applyLive: (point: Point) => void;
  /** Call before asking for the latest values, and give the reply to the function that comes back. */
  beginRead: (
    cars: readonly string[],
    keys: readonly string[],
  ) => (points: readonly Point[], failure?: Failure) => void;
  setVisible: (isVisible: boolean) => void;
  clear: () => void;
}

const NOTHING_YET: CarTelemetry = { state: new Map(), isRead: false, isWhole: false };

export function createTelemetry(clock: Clock, serverTime: ServerTime): Telemetry {
  const states = new Map<string, Map<string, StoredSample>>();
  const published = new Map<string, CarTelemetry>();
  const listeners = new Map<string, Set<() => void>>();
  const changed = new Set<string>();
  let arrivals = 0;
  let isVisible = true;

  const notifySoon = batched(clock, NOTICE_INTERVAL_MS, () => {
    if (!isVisible) return;
    const cars = [...changed];
    changed.clear();
    for (const car of cars) {
      published.set(car, { ...(published.get(car) ?? NOTHING_YET), state: stateOf(car) });
      listeners.get(car)?.forEach((listener) => listener());
    }
  });

  function stateOf(car: string): Map<string, StoredSample> {
    const state = states.get(car) ?? new Map<string, StoredSample>();
    states.set(car, state);
    return state;
  }

  function merge({ car, state: entries }: Point, askedAt?: number): void {
    const state = stateOf(car.uuid);
    const now = serverTime.now();
    const arrival = askedAt === undefined ? (arrivals += 1) : 0;
    for (const { key, value, valid, updateAt } of entries) {
      const stamp = stampOf(updateAt, now);
      const held = state.get(key);
      if (held && !replaces(held.stamp, held.arrival, stamp, askedAt)) continue;
      state.set(key, { value: valid ? value : undefined, at: Math.min(updateAt, now), arrival, stamp });
    }
    changed.add(car.uuid);
    notifySoon();
  }

  return {
    get: (car) => published.get(car) ?? NOTHING_YET,
    subscribe(car, listener) {
      const ofCar = listeners.get(car) ?? new Set();
      listeners.set(car, ofCar.add(listener));
      return () => {
        if (ofCar.delete(listener) && ofCar.size === 0) listeners.delete(car);
      };
    },
    applyLive: (point) => merge(point),
    beginRead(cars, keys) {
      const askedAt = arrivals;
      return (points, failure) => {
        for (const point of points) merge(point, askedAt);
        for (const car of cars) {
          const isWhole = keys.length === 0 || (published.get(car) ?? NOTHING_YET).isWhole;
          published.set(car, { state: stateOf(car), isRead: !failure, isWhole, failure });
          changed.add(car);
        }
        notifySoon();
      };
    },
    setVisible(value) {
      isVisible = value;
      notifySoon();
    },
    clear() {
      states.clear();
      published.clear();
      changed.clear();
    },
  };
}
