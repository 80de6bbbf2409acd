/** The exported journal. Users keep these files: a change that an older reader would misread needs a new version. */
import * as t from 'io-ts';
import type { StateValue } from 'xstate';
import type { JournalRecord } from '#streams/journal';
import type { Checkpoints } from '../replay';
import { actorsAt, type Recording } from './recording';
import { createIdRedactor, redactContext, redactEvent } from './redact';

export const JOURNAL_FORMAT = 'sky-web-journal';
export const JOURNAL_VERSION = 1;

type State = string | { [name: string]: State };
const State: t.Type<State> = t.recursion('State', () => t.union([t.string, t.record(t.string, State)]));
const Count = t.refinement(t.number, (value) => Number.isSafeInteger(value) && value >= 0);
const Moment = t.refinement(t.number, (ms) => !Number.isNaN(new Date(ms).getTime()));

const FileRecord = t.intersection([
  t.type({
    seq: Count,
    at: Moment,
    target: t.string,
    event: t.intersection([t.type({ type: t.string }), t.UnknownRecord]),
  }),
  // What the record led to in the console that wrote the file.
  t.partial({ cause: Count, state: State, taken: t.array(t.string) }),
]);
export type FileRecord = JournalRecord & { state?: StateValue; taken?: string[] };

export const JournalFile = t.type({
  format: t.literal(JOURNAL_FORMAT),
  version: t.literal(JOURNAL_VERSION),
  kind: t.keyof({ timeline: null, full: null }),
  checkpoints: t.record(t.string, t.type({ machine: t.string, value: State, context: t.unknown })),
  records: t.array(FileRecord),
  /** The last context of each actor. Empty in a timeline. */
  contexts: t.UnknownRecord,
});
export interface JournalFile extends Omit<t.TypeOf<typeof JournalFile>, 'checkpoints' | 'records'> {
  checkpoints: Checkpoints;
  records: FileRecord[];
}

function fullFile(recording: Recording): JournalFile {
  return {
    format: JOURNAL_FORMAT,
    version: JOURNAL_VERSION,
    kind: 'full',
    checkpoints: recording.checkpoints,
    records: recording.steps.map(({ record, after, taken }) => ({ ...record, state: after?.value, taken })),
    contexts: Object.fromEntries(Array.from(actorsAt(recording), ([id, { state }]) => [id, state.context])),
  };
}

function timelineOf({ format, version, checkpoints, records }: JournalFile): JournalFile {
  const redactId = createIdRedactor();
  return {
    format,
    version,
    kind: 'timeline',
    checkpoints: Object.fromEntries(
      Object.entries(checkpoints).map(([id, { machine, value, context }]) => [
        redactId(id),
        { machine, value, context: redactContext(context) },
      ]),
    ),
    records: records.map(({ seq, at, target, event, cause, state, taken }) => {
      const kept = { type: event.type, ...redactEvent(event) };
      return { seq, at, target: redactId(target), event: kept, cause, state, taken };
    }),
    contexts: {},
  };
}

/** JSON with a line for each record, so that the file can be searched and compared. */
export function writeJournal(recording: Recording, kind: JournalFile['kind']): string {
  const full = fullFile(recording);
  const { records, ...head } = kind === 'full' ? full : timelineOf(full);
  const lines = records.map((record) => JSON.stringify(record)).join(',\n');
  return `${JSON.stringify(head).slice(0, -1)},"records":[\n${lines}\n]}\n`;
}
