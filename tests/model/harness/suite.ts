import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { NOTHING_ELSE, STARTS } from './judge';
import type { Model } from './model';
import { type Report, runModel } from './run';

const share = (all: number, missed: string[]) => `${all - missed.length}/${all}`.padStart(5);

function summarize({ machine, rules }: Model, report: Report): string {
  return [
    machine.id.padEnd(11),
    `${String(report.paths.length).padStart(4)} paths`,
    `${String(report.paths.flat().length).padStart(5)} steps`,
    `${share(report.states, report.unreachable)} states`,
    `${share(report.transitions, report.uncovered)} transitions`,
    `${share(Object.keys(rules).length, report.unusedRules)} rules`,
  ].join('  ');
}

/** One test for each rule, over all the generated paths, and the checks of the statechart as a whole. */
export function testModels(models: Model[]): void {
  const lines: string[] = [];
  afterAll(() => void process.stdout.write(`\n${lines.join('\n')}\n\n`));

  describe.each(models.map((model) => [model.machine.id, model] as const))('%s', (_, model) => {
    let report: Report;
    beforeAll(() => {
      report = runModel(model);
      if (process.env.SKY_LIST_PATHS)
        lines.push(...report.paths.map((steps) => steps.join(' → ')).toSorted());
      lines.push(summarize(model, report));
    });

    test.for([STARTS, ...Object.keys(model.rules), NOTHING_ELSE])('%s', (rule) => {
      const { steps = [], error } = report.broken.get(rule) ?? {};
      if (error instanceof Error) {
        error.message = `${steps.join(' → ')}\n${error.message.split('\nPath:')[0]}`;
        throw error;
      }
      expect(error).toBeUndefined();
    });
    test('has no unreachable state', () => expect(report.unreachable).toEqual([]));
    test('has no uncovered transition', () => expect(report.uncovered).toEqual([]));
    test('has no busy state without a failure exit', () => expect(report.stuck).toEqual([]));
    test('has no rule that never applies', () => expect(report.unusedRules).toEqual([]));
  });
}
