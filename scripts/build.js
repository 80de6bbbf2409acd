import { build } from './lib/bundles.js';
import { installDependencies } from './lib/dependencies.js';
import { fail } from './lib/run.js';

installDependencies();
const options = { onlyIfChanged: process.argv.includes('--if-changed') };
if (!build('console', options) || !build('server', options)) fail('The build failed: see above.');
