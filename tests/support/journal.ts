import { readFileSync } from 'node:fs';
import { stateText } from '#machines/inspection/chart';
import { readJournal } from '#machines/inspection/readJournal';
import { recordingOf } from '#machines/inspection/recording';

/** Reads a full export. The result replays one actor's records through today's machine. */
export async function loadJournal(file: URL) {
  const opened = await readJournal(new Blob([readFileSync(file)]));
  if ('problem' in opened) throw new Error(`${file.pathname}: ${opened.problem} ${opened.detail}`);
  const { checkpoints, records } = opened.file;
  return (id: string) => {
    const own = recordingOf({ checkpoints, records: records.filter(({ target }) => target === id) });
    const steps = own.steps.filter(({ after }) => after);
    return {
      states: steps.map(
        ({ record, after }) => `${record.seq} ${record.event.type} → ${stateText(after?.value)}`,
      ),
      // As it would be in a file.
      context: JSON.parse(JSON.stringify(steps.at(-1)?.after?.context ?? {})),
    };
  };
}
