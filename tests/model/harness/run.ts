import { trackCoverage } from './coverage';
import { createJudge, STARTS } from './judge';
import { type Model, TIME_PASSES } from './model';
import { generatePaths } from './paths';

export type Report = ReturnType<typeof runModel>;

/** Generates the paths of a model and runs each against a fresh actor of its machine. */
export function runModel(model: Model) {
  const coverage = trackCoverage(model.machine);
  const paths: string[][] = [];
  const usedRules = new Set<string>();
  /** By rule: the shortest path that breaks it. */
  const broken = new Map<string, { steps: string[]; error: unknown }>();

  for (const [inputName, input] of Object.entries(model.inputs ?? { start: undefined })) {
    for (const path of generatePaths(model, input)) {
      const judge = createJudge(model, input, coverage);
      const steps = [inputName];
      let rule = STARTS;
      const take = ({ event: { type: step } }) => {
        steps.push(step);
        rule = judge.ruleFor(step);
        usedRules.add(rule);
        judge.take(step, rule);
      };
      const events = Object.fromEntries([...Object.keys(model.samples), TIME_PASSES].map((s) => [s, take]));
      try {
        judge.start();
        path.testSync({ events });
      } catch (error) {
        if (steps.length < (broken.get(rule)?.steps.length ?? Infinity)) broken.set(rule, { steps, error });
      }
      judge.stop();
      paths.push(steps);
    }
  }
  const unusedRules = Object.keys(model.rules).filter((name) => !usedRules.has(name));
  return { paths, broken, unusedRules, ...coverage.summarize() };
}
