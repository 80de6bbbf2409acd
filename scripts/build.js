import { buildOrFail } from './lib/bundles.js';
import { installDependencies } from './lib/dependencies.js';

installDependencies();
buildOrFail({ onlyIfChanged: process.argv.includes('--if-changed') });
