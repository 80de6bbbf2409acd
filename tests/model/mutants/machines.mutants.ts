import { afterAll, describe, expect, test } from 'vitest';
import type { Model } from '../harness/model';
import { runModel } from '../harness/run';
import { MODELS } from '../models/all';
import { EDITS } from './edits';
import { sweep } from './sweep';

const lines: string[] = [];
afterAll(() => void process.stdout.write(`\n${lines.join('\n')}\n\n`));

/** Only a broken rule counts as a catch; a gap in coverage alone does not. */
function rulesThatCatch(fault: string, mutant: Model): string[] {
  const rules = [...runModel(mutant).broken.keys()];
  const others = rules.length > 1 ? ` and ${rules.length - 1} more` : '';
  const verdict = rules.length > 0 ? `caught by "${rules[0]}"${others}` : 'SURVIVED';
  lines.push(`${mutant.machine.id.padEnd(11)}  ${fault.padEnd(38)}  ${verdict}`);
  return rules;
}

describe.each(MODELS.map((model) => [model.machine.id, model] as const))('%s', (id, model) => {
  test('breaks no rule as it is', () => expect([...runModel(model).broken.keys()]).toEqual([]));

  test.for(EDITS.filter(({ machine }) => machine === id))('$fault', async (edit) => {
    const edited = await import(/* @vite-ignore */ `/src/machines/${id}.ts?edit=${EDITS.indexOf(edit)}`);
    expect(rulesThatCatch(edit.fault, { ...model, machine: edited[`${id}Machine`] })).not.toEqual([]);
  });

  test.for(sweep(model.machine))('%s', ([fault, machine]) => {
    expect(rulesThatCatch(fault, { ...model, machine })).not.toEqual([]);
  });
});
