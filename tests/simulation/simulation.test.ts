import type { AnyStateNode } from 'xstate';
import { beforeAll, expect, test, vi } from 'vitest';
import { MACHINES } from '#machines/catalogue';
import { search } from './search';
import { type Scenario, simulate, type Step } from './simulate';

const RUNS = 300;

const SITUATIONS = [
  'two tabs are signed in',
  'replies come out of order',
  'the server answers ETokenExpired',
  'the server answers ETokenError',
  'a refused token reloads the page',
  'a command waits for a refresh',
  'a car obeys, and its answer is lost',
];

/** A few hundred random runs may miss these, so each has a scenario of its own. */
const RARE: Record<string, Step[]> = {
  'a command is confirmed offline': [
    ['go offline for 12 s', 15],
    ['send a command', 21_000],
  ],
  'query.evicted': [
    ['open a car', 200],
    ['leave the page', 61_000],
  ],
  'diagnostics.paused': [
    ['start the chart', 1000],
    ['pause the chart', 200],
  ],
};

/** A state that is always left at once shows in no snapshot. */
function restingStates(node: AnyStateNode): string[] {
  if (node.always?.some(({ guard }) => !guard)) return [];
  return [node.id, ...Object.values(node.states).flatMap(restingStates)];
}

// XState warns whenever an action starts another machine, as a write does that makes the fleet reread a car.
beforeAll(() => void vi.spyOn(console, 'warn').mockImplementation(() => {}));

test(`${RUNS} random runs break no check, and reach every state of every machine`, async () => {
  const { failure, reach } = await search(1, RUNS);
  expect(failure).toBeUndefined();
  const wanted = [...SITUATIONS, ...MACHINES.flatMap(({ root }) => restingStates(root))];
  expect(wanted.filter((name) => !reach.has(name) && !(name in RARE))).toEqual([]);
}, 180_000);

test.each(Object.entries(RARE))('a run that reaches "%s" breaks no check', async (name, steps) => {
  const { violations, reached } = await simulate({ accessLifeS: 900, steps });
  expect(violations).toEqual([]);
  expect(reached).toContain(name);
});

test('the same seeds give the same runs', async () => {
  expect(await search(500, 10)).toEqual(await search(500, 10));
});

test('a failure names a seed that fails again, and is shrunk to the step that matters', async () => {
  const play = async ({ steps }: Scenario): ReturnType<typeof simulate> => ({
    violations: steps.some(([act]) => act === 'sign out') ? ['token: made up'] : [],
    reached: new Set(),
  });
  const { failure, passed } = await search(1, 100, play);
  expect(failure).toContain(`Seed ${1 + passed} fails. token: made up`);
  expect(failure).toContain('steps: [\n  ["sign out",0,[],"car-1"],\n]');
  expect(await search(1 + passed, 1, play)).toMatchObject({ passed: 0, failure });
});
