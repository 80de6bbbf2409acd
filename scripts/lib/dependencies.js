import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './paths.js';
import { fail, run } from './run.js';

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean, devOptional?: boolean }>}
 */
function packagesIn(lockFile) {
  const file = path.join(ROOT, lockFile);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {};
}

/** Compares versions, since switching branches changes the lock file's date and often nothing else. */
function isInstalled() {
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(([place, wanted]) => {
    const found = installed[place];
    return found ? found.version === wanted.version : place === '' || wanted.optional || wanted.devOptional;
  });
}

/** @returns {void} */
export function installDependencies() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    fail(`Sky web needs Node.js 20.19 or later, and this is ${process.versions.node}.`);
  }
  if (isInstalled()) return;
  console.log('Installing dependencies…');
  // The flags of an npm command that runs this, such as `install --global`, would be inherited.
  const args = ['ci', '--include=dev', '--no-global', '--no-dry-run', '--no-audit', '--no-fund'];
  if (!run('npm', args, { shell: process.platform === 'win32' })) fail('"npm ci" failed: see above.');
}
