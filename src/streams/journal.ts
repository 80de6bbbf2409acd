import { type Observable, Subject } from 'rxjs';
import type { Clock } from './clock';

export interface JournalEvent {
  type: string;
  [field: string]: unknown;
}

export interface JournalRecord {
  seq: number;
  /** Milliseconds since 1970. */
  at: number;
  /** The id of the actor, or the name of the projection, that the event is for. */
  target: string;
  event: JournalEvent;
  /** The record that was being handled when this one's work began. */
  cause?: number;
}

/** Enough for several minutes of busy work, and small enough to keep in memory and export. */
const JOURNAL_MAX_RECORDS = 2000;
const JOURNAL_MAX_BYTES = 4_000_000;

export interface Journal<Checkpoints> {
  /** Every record, in order. This is the only way in which an event from outside reaches a machine. */
  records$: Observable<JournalRecord>;
  append: (target: string, event: JournalEvent) => void;
  /** Appends each event of a stream, as caused by the record being handled now. Returns the way to stop. */
  pipe: (target: string, events$: Observable<JournalEvent>) => () => void;
  /** Runs `work` with the newest record as the cause of whatever it starts. */
  following: (work: () => void) => void;
  /** Wraps a timer's task, so that what it appends is caused by the record being handled now. */
  deferred: (task: () => void) => () => void;
  /** Inside a deferred task: appends the timer's own record, as the cause of whatever the task does next. */
  noteTimer: (target: string, event: JournalEvent) => void;
  /** The records that are kept, and the state before the first of them. */
  read: () => { checkpoints: Checkpoints; records: JournalRecord[] };
  /** Folds every record into the checkpoints. */
  clear: () => void;
}

export function createJournal<Checkpoints>(
  clock: Clock,
  initial: Checkpoints,
  fold: (checkpoints: Checkpoints, record: JournalRecord) => Checkpoints,
): Journal<Checkpoints> {
  const records$ = new Subject<JournalRecord>();
  // Kept as text: that gives the size, and holds on to no file or bulk data behind a handle.
  const kept: string[] = [];
  const undelivered: JournalRecord[] = [];
  const parse: (text: string) => JournalRecord = JSON.parse;
  let checkpoints = initial;
  let keptBytes = 0;
  let lastSeq = 0;
  let handling: number | undefined;
  let isInTurn = false;
  let mustClear = false;

  function evictWhile(isOverfull: () => boolean): void {
    while (isOverfull()) {
      const oldest = kept.shift();
      if (oldest === undefined) return;
      keptBytes -= oldest.length;
      checkpoints = fold(checkpoints, parse(oldest));
    }
  }

  function asCause(seq: number | undefined, work: () => void): void {
    const outer = handling;
    handling = seq;
    work();
    handling = outer;
  }

  /**
   * Records appended during `work` wait until it is over, so machines see the journal's order and none is
   * stopped or replayed in the middle of a step.
   */
  function inTurn(work: () => void): void {
    if (isInTurn) return work();
    isInTurn = true;
    try {
      work();
      for (const next of undelivered) asCause(next.seq, () => records$.next(next));
    } finally {
      undelivered.length = 0;
      isInTurn = false;
    }
    evictWhile(() => mustClear || kept.length > JOURNAL_MAX_RECORDS || keptBytes > JOURNAL_MAX_BYTES);
    mustClear = false;
  }

  function append(target: string, event: JournalEvent, cause: number | undefined): void {
    lastSeq += 1;
    const record = { seq: lastSeq, at: clock.now(), target, event, cause };
    const text = JSON.stringify(record);
    kept.push(text);
    keptBytes += text.length;
    inTurn(() => undelivered.push(record));
  }

  return {
    records$,
    append: (target, event) => append(target, event, handling),
    pipe(target, events$) {
      const cause = handling;
      const subscription = events$.subscribe((event) => append(target, event, cause));
      return () => subscription.unsubscribe();
    },
    following: (work) => inTurn(() => asCause(lastSeq, work)),
    deferred(task) {
      const cause = handling;
      return () => inTurn(() => asCause(cause, task));
    },
    noteTimer(target, event) {
      append(target, event, handling);
      handling = lastSeq;
    },
    read: () => ({ checkpoints, records: kept.map(parse) }),
    clear: () => inTurn(() => (mustClear = true)),
  };
}
