import { build } from './lib/bundles.js';
import { installDependencies } from './lib/dependencies.js';
import { fail } from './lib/run.js';

installDependencies();
if (!build('console') || !build('server')) fail('The build failed: see above.');
