import { readdirSync } from 'node:fs';
import path from 'node:path';
import { installDependencies } from './lib/dependencies.js';
import { ROOT } from './lib/paths.js';
import { fail, runPackage } from './lib/run.js';

installDependencies();

const [machine] = process.argv.slice(2);
const machines = readdirSync(path.join(ROOT, 'tests/model/models')).flatMap(
  (file) => /^.+(?=\.model\.ts$)/.exec(file) ?? [],
);
if (machine && !machines.includes(machine)) {
  fail(`"${machine}" has no model. Choose one of: ${machines.join(', ')}.`);
}

const hasPassed = machine
  ? runPackage(
      'vitest',
      ['run', 'tests/model/machines', '--reporter=verbose', '--hideSkippedTests', '-t', `^${machine} `],
      {
        SKY_LIST_PATHS: '1',
      },
    )
  : runPackage('vitest', ['run', 'tests/model/']);
process.exitCode = hasPassed ? 0 : 1;
