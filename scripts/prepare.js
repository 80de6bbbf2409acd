/** npm runs this before it packs the project or installs it from git, and also after a plain install in a checkout. */
import { fail, run } from './lib/run.js';

const { npm_command: command = '', npm_package_resolved: packedFolder } = process.env;
const onlyInstallsDependencies = /^(ci|install)/.test(command) && !packedFolder;

if (!onlyInstallsDependencies) {
  // Standard output is left to npm, which prints the package's name there.
  const stdio = [0, 2, 2];
  const env = { ...process.env, SKY_DIST: '' };
  if (!run(process.execPath, ['scripts/build.js', '--if-changed'], { stdio, env }))
    fail('Nothing was packed.');
}
