import type { Clock } from '#streams/clock';
import type { Journal } from '#streams/journal';
import type { Store } from '#streams/store';
import type { Checkpoints } from '../replay';
import { type Recording, recordingOf, replayStep } from './recording';

/** A burst of records causes one reread. */
const REFRESH_MS = 100;

/** The running console's journal as a recording. Each record is replayed once. */
export function watchJournal(journal: Journal<Checkpoints>, clock: Clock): Store<Recording> {
  let recording = recordingOf(journal.read());

  function refresh(): void {
    const known = new Map(recording.steps.map((step) => [step.record.seq, step]));
    recording = recordingOf(
      journal.read(),
      (record, before) => known.get(record.seq) ?? replayStep(record, before),
    );
  }

  return {
    get: () => recording,
    subscribe(listener) {
      let timer: number | undefined;
      const subscription = journal.records$.subscribe(() => {
        timer ??= clock.setTimeout(() => {
          timer = undefined;
          refresh();
          listener();
        }, REFRESH_MS);
      });
      refresh();
      return () => {
        subscription.unsubscribe();
        if (timer !== undefined) clock.clearTimeout(timer);
      };
    },
  };
}
