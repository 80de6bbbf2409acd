import { buildOrFail } from './lib/bundles.js';
import { installDependencies } from './lib/dependencies.js';
import { runPackage } from './lib/run.js';

installDependencies();
buildOrFail({ onlyIfChanged: true });
process.exitCode = runPackage('tsx', ['bench/run.ts', ...process.argv.slice(2)]) ? 0 : 1;
