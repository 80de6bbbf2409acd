import fc from 'fast-check';
import { FATES } from './fates';
import { CARS } from './server';
import { type Scenario, simulate } from './simulate';
import { USER_ACTS } from './userActs';
import { WORLD_ACTS } from './worldActs';

const nameIn = <Table extends object>(table: Table) =>
  fc.constantFrom(...Object.keys(table).filter((name): name is string & keyof Table => name in table));

const step = fc.tuple(
  fc.oneof({ arbitrary: nameIn(WORLD_ACTS), weight: 2 }, { arbitrary: nameIn(USER_ACTS), weight: 3 }),
  fc.constantFrom(0, 0, 15, 15, 40, 200, 200, 1000, 5000, 21_000),
  fc.array(nameIn(FATES), { maxLength: 2 }),
  fc.constantFrom(...CARS),
);

const scenarios: fc.Arbitrary<Scenario> = fc.record({
  accessLifeS: fc.constantFrom(900, 60, 30),
  steps: fc.array(step, { maxLength: 16, size: 'max' }),
});

function describeFailure(seed: number, { accessLifeS, steps }: Scenario, error: unknown) {
  return [
    `Seed ${seed} fails. ${error instanceof Error ? error.message : String(error)}`,
    `Run it again: npm run test:simulation -- --runs 1 --seed ${seed}`,
    `Shrunk to: { accessLifeS: ${accessLifeS}, steps: [`,
    ...steps.map((shrunk) => `  ${JSON.stringify(shrunk)},`),
    '] }',
  ].join('\n');
}

/** Plays one scenario for each seed from `firstSeed` on, up to the first that fails. */
export async function search(firstSeed: number, runs: number, play = simulate) {
  /** How many runs reached each state and situation. */
  const reach = new Map<string, number>();
  const property = fc.asyncProperty(scenarios, async (scenario) => {
    const { violations, reached } = await play(scenario);
    if (violations[0]) throw new Error(violations[0]);
    for (const name of reached) reach.set(name, (reach.get(name) ?? 0) + 1);
  });
  for (let passed = 0; passed < runs; passed++) {
    const seed = firstSeed + passed;
    const { counterexample, errorInstance } = await fc.check(property, { seed, numRuns: 1, unbiased: true });
    if (counterexample)
      return { passed, reach, failure: describeFailure(seed, counterexample[0], errorInstance) };
  }
  return { passed: runs, reach };
}
