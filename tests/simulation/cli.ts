import { randomInt } from 'node:crypto';
import { Command, InvalidArgumentError } from 'commander';
import { search } from './search';

function wholeNumber(text: string) {
  if (!/^[1-9]\d{0,8}$/.test(text))
    throw new InvalidArgumentError('Give a whole number from 1 to 999999999.');
  return Number(text);
}

const { runs, seed, reach } = new Command('npm run test:simulation --')
  .option('--runs <N>', 'how many scenarios to play', wholeNumber, 2000)
  .option('--seed <S>', 'the seed of the first; each next one adds 1', wholeNumber, randomInt(1, 1e9))
  .option('--reach', 'list how many runs reached each state and situation')
  .parse()
  .opts();

const print = (line: string) => process.stdout.write(`${line}\n`);

print(`Playing seeds ${seed} to ${seed + runs - 1}`);
const result = await search(seed, runs);
const { user, system } = process.cpuUsage();
if (reach) {
  for (const name of [...result.reach.keys()].sort()) print(`${result.reach.get(name)}\t${name}`);
}
print(`${result.passed} of ${runs} runs passed, in ${((user + system) / 1e6).toFixed(1)} s of CPU`);
if (result.failure) print(result.failure);
process.exitCode = result.failure ? 1 : 0;
