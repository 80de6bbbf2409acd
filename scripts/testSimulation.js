import { installDependencies } from './lib/dependencies.js';
import { runPackage } from './lib/run.js';

installDependencies();

process.exitCode = runPackage('tsx', ['tests/simulation/cli.ts', ...process.argv.slice(2)]) ? 0 : 1;
