import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { DIST, ROOT } from './paths.js';
import { fail, runPackage } from './run.js';

/** @typedef {{ onlyIfChanged?: boolean }} BuildOptions */

const SHARED_SOURCES = ['package.json', 'package-lock.json', 'tsconfig.json'];

const BUNDLES = {
  console: {
    config: 'vite.config.ts',
    sources: ['index.html', 'src', 'locales', 'public', 'docs', 'scripts'],
  },
  server: {
    config: 'vite.server.config.ts',
    sources: ['server', 'src/api', 'src/domain', 'locales', 'public/config.json'],
  },
};

/**
 * @param {string} place
 * @returns {string[]}
 */
function filesIn(place) {
  const found = statSync(place, { throwIfNoEntry: false });
  if (!found?.isDirectory()) return found ? [place] : [];
  return readdirSync(place).flatMap((name) => filesIn(path.join(place, name)));
}

/** @param {string[]} sources */
function fingerprintOf(sources) {
  const hash = createHash('sha256');
  for (const file of sources.flatMap((source) => filesIn(path.join(ROOT, source))).toSorted()) {
    hash.update(path.relative(ROOT, file)).update(readFileSync(file));
  }
  return hash.digest('hex');
}

/**
 * Builds one bundle and says whether it succeeded.
 * @param {keyof typeof BUNDLES} name
 * @param {BuildOptions} [options]
 * @returns {boolean}
 */
function build(name, { onlyIfChanged = false } = {}) {
  const { config, sources } = BUNDLES[name];
  const folder = path.join(DIST, name);
  const stamp = path.join(DIST, `.${name}-sources`);
  const fingerprint = fingerprintOf([config, ...sources, ...SHARED_SOURCES]);
  const isCurrent = existsSync(folder) && existsSync(stamp) && readFileSync(stamp, 'utf8') === fingerprint;
  if (onlyIfChanged && isCurrent) return true;

  console.log(`Building the ${name}…`);
  rmSync(stamp, { force: true });
  const args = ['build', '--config', config, '--outDir', folder, '--emptyOutDir', '--logLevel', 'warn'];
  const isBuilt = runPackage('vite', args, { NODE_ENV: 'production' });
  if (isBuilt) writeFileSync(stamp, fingerprint);
  return isBuilt;
}

/** @type {(options?: BuildOptions) => boolean} */
export const buildAll = (options) => build('console', options) && build('server', options);

/**
 * @param {BuildOptions} options
 * @returns {void}
 */
export function buildOrFail(options) {
  if (!buildAll(options)) fail('The build failed: see above.');
}
