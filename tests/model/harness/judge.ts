import { expect } from 'vitest';
import { createBench, nameOf } from './bench';
import type { Coverage } from './coverage';
import { type Expected, type Model, type Rule, TIME_PASSES } from './model';

export const STARTS = 'starts as specified';
export const NOTHING_ELSE = 'ignores whatever no rule speaks of';

const WEEK_MS = 7 * 86_400_000;

const listOf = (value: string | string[] = []) => [value].flat();

/** Drives one actor along one path and holds each step against the rules. A broken rule throws. */
export function createJudge(model: Model, input: object | undefined, coverage: Coverage) {
  const { actor, clock, running, takeDeeds } = createBench(model.machine, input, coverage);
  let expected: Expected = { ...input };
  let state = '';

  const isIn = (states) => listOf(states).some((name) => actor.getSnapshot().matches(name));
  const heldNow = (table = {}) => Object.keys(table).filter((name) => isIn(table[name]));
  const resolve = (given, event?) => (typeof given === 'function' ? given(expected, event) : given);

  function verify({ to = state, does = [], sets }: Rule, event?, moment = 'at once'): void {
    state = resolve(to, event);
    const deeds = resolve(does, event);
    expected = { ...expected, ...resolve(sets, event) };
    const { value, context, tags, status, error } = actor.getSnapshot();
    if (status === 'error') throw new Error('The machine crashed', { cause: error });
    const seen = {
      moment,
      state: nameOf(value),
      deeds: takeDeeds(),
      context: Object.fromEntries(Object.keys(expected).map((key) => [key, context[key]])),
      running: running.toSorted(),
      tags: [...tags].toSorted(),
    };
    expect(seen).toEqual({
      moment,
      state,
      deeds,
      context: expected,
      running: heldNow(model.effects).toSorted(),
      tags: heldNow(model.tags).toSorted(),
    });
  }

  function wait(rule: Rule): void {
    const ms = resolve(rule.after) ?? WEEK_MS;
    clock.increment(ms - 1);
    verify({}, undefined, `at ${ms - 1} ms`);
    clock.increment(1);
    verify(rule, undefined, `at ${ms} ms`);
  }

  return {
    /** The rule for a step, chosen before the step is taken. */
    ruleFor(step: string): string {
      const fits = (rule: Rule) =>
        (step === TIME_PASSES ? rule.after !== undefined : listOf(rule.on).includes(step)) &&
        (!rule.in || isIn(rule.in)) &&
        (!rule.if || rule.if(expected, model.samples[step]));
      return Object.keys(model.rules).find((name) => fits(model.rules[name])) ?? NOTHING_ELSE;
    },
    start(): void {
      actor.start();
      verify(model.start);
    },
    take(step: string, ruleName: string): void {
      const rule = model.rules[ruleName] ?? {};
      if (step === TIME_PASSES) return wait(rule);
      actor.send(model.samples[step]);
      verify(rule, model.samples[step]);
    },
    stop: () => void actor.stop(),
  };
}
