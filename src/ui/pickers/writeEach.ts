import type { Outcome } from '#api/failure';
import type { Choice } from './Picker';

/**
 * One write for each choice, in turn, up to the first failure. The last one shows the toast. A choice whose id is
 * `taken` by now is passed over, so a retry repeats nothing.
 */
export async function writeEach(
  choices: readonly Choice[],
  taken: ReadonlySet<string>,
  write: (id: string, options: { isQuiet: boolean }) => Promise<Outcome<unknown>>,
): Promise<Outcome<unknown>> {
  const left = choices.filter(({ id }) => !taken.has(id));
  for (const choice of left) {
    const outcome = await write(choice.id, { isQuiet: choice !== left.at(-1) });
    if (!outcome.ok) return outcome;
  }
  return { ok: true, reply: undefined };
}
