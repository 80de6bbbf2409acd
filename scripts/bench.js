import { build } from './lib/bundles.js';
import { installDependencies } from './lib/dependencies.js';
import { fail, runPackage } from './lib/run.js';

installDependencies();
const options = { onlyIfChanged: true };
if (!build('console', options) || !build('server', options)) fail('The build failed: see above.');
process.exitCode = runPackage('tsx', ['bench/run.ts', ...process.argv.slice(2)]) ? 0 : 1;
