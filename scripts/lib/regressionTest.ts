import { stateText } from '#machines/inspection/chart';
import type { JournalFile } from '#machines/inspection/journalFile';

const literal = (value: unknown): string => JSON.stringify(value);

/** The source of a test that today's machines do with the file's records what the exporting console did. */
export function regressionTest({ records, contexts }: JournalFile, fileName: string): string | undefined {
  const handled = records.filter(({ state }) => state !== undefined);
  const tests = [...new Set(handled.map(({ target }) => target))].map((id) => {
    const states = handled
      .filter(({ target }) => target === id)
      .map(({ seq, event, state }) => `${seq} ${event.type} → ${stateText(state)}`);
    return `test(${literal(`${id} does what was recorded`)}, () => {
      const { states, context } = replay(${literal(id)});
      expect(states).toEqual(${literal(states)});
      expect(context).toMatchObject(${literal(contexts[id] ?? {})});
    });`;
  });
  if (tests.length === 0) return undefined;
  return `// Made by \`npm run journal:test\`. If the journal shows a bug, change the expectations to what is right.
    import { expect, test } from 'vitest';
    import { loadJournal } from '../support/journal';

    const replay = await loadJournal(new URL(${literal(`./${fileName}`)}, import.meta.url));

    ${tests.join('\n\n')}
  `;
}
