import { pathToFileURL } from 'node:url';
import { buildOrFail } from './lib/bundles.js';
import { installDependencies } from './lib/dependencies.js';
import { CLI } from './lib/paths.js';
import { stopWithNpm } from './lib/stopWithNpm.js';

installDependencies();
buildOrFail({ onlyIfChanged: true });

// npm moves to the project's folder, but the user typed their paths from where they stood.
process.chdir(process.env.INIT_CWD ?? '.');
// The server runs in this process, so that signals and the exit code are its own.
process.argv = [process.execPath, CLI, 'demo', ...process.argv.slice(2)];
await import(pathToFileURL(CLI).href);
stopWithNpm();
