import { Observable } from 'rxjs';

export interface Clock {
  /** Milliseconds since 1970, by this computer's clock. */
  now(): number;
  setTimeout(task: () => void, delayMs: number): number;
  clearTimeout(timer: number): void;
}

/** The server's time, which judges expiry and ages: an operator's PC may be minutes off. */
export interface ServerTime {
  /** Unix seconds. */
  now: () => number;
  offsetMs: () => number;
  /** Takes the time of a reply. */
  observe: (serverMs: number) => void;
}

/** A Date header has whole seconds and has spent time on the way, so smaller differences are noise. */
const TOLERANCE_MS = 2000;

export function createServerTime(clock: Clock): ServerTime {
  let offsetMs = 0;
  return {
    now: () => (clock.now() + offsetMs) / 1000,
    offsetMs: () => offsetMs,
    observe(serverMs) {
      const observed = serverMs - clock.now();
      if (Math.abs(observed - offsetMs) > TOLERANCE_MS)
        offsetMs = Math.abs(observed) > TOLERANCE_MS ? observed : 0;
    },
  };
}

/** Gives `value` after `delayMs` and ends. RxJS's own timers would not follow a simulated clock. */
export function after$<Value>(clock: Clock, delayMs: number, value: Value): Observable<Value> {
  return new Observable((subscriber) => {
    const timer = clock.setTimeout(() => {
      subscriber.next(value);
      subscriber.complete();
    }, delayMs);
    return () => clock.clearTimeout(timer);
  });
}

/** Runs `task` once, `delayMs` after the first of any number of calls. */
export function batched(clock: Clock, delayMs: number, task: () => void): () => void {
  let isScheduled = false;
  return () => {
    if (isScheduled) return;
    isScheduled = true;
    clock.setTimeout(() => {
      isScheduled = false;
      task();
    }, delayMs);
  };
}
