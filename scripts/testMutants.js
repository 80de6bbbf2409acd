import { installDependencies } from './lib/dependencies.js';
import { runPackage } from './lib/run.js';

installDependencies();
const args = ['run', '--config', 'tests/model/mutants/vitest.config.ts', ...process.argv.slice(2)];
process.exitCode = runPackage('vitest', args) ? 0 : 1;
