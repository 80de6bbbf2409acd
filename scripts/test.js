import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { buildAll } from './lib/bundles.js';
import { installDependencies } from './lib/dependencies.js';
import { installPrograms } from './lib/programs.js';
import { runPackage } from './lib/run.js';

/** @typedef {{ passed: number, failed: number, skipped: number }} Counts */

installDependencies();
await installPrograms();

const reports = mkdtempSync(path.join(tmpdir(), 'sky-web-reports-'));
const vitestReport = path.join(reports, 'vitest.json');
const playwrightReport = path.join(reports, 'playwright.json');
/** @type {Counts} */
const total = { passed: 0, failed: 0, skipped: 0 };
/** @type {string[]} */
const failedSteps = [];

/**
 * Only tests count as passed. A step that fails with no failed test to show for it counts as one failure.
 * @param {string} title
 * @param {() => boolean} perform
 * @param {() => Counts | undefined} [count]
 */
function step(title, perform, count) {
  console.log(`\n== ${title}`);
  const hasPassed = perform();
  const { passed = 0, failed = 0, skipped = 0 } = count?.() ?? {};
  total.passed += passed;
  total.skipped += skipped;
  total.failed += hasPassed ? failed : Math.max(failed, 1);
  if (!hasPassed) failedSteps.push(title);
  return hasPassed;
}

/** @param {string} file */
const readReport = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined);

step('Formatting', () => runPackage('oxfmt', ['--check']));
step('Lint', () => runPackage('oxlint'));
step('Unused code', () => runPackage('knip'));
step('Types', () => runPackage('typescript'));
step('Locales', () => runPackage('tsx', ['scripts/checkLocales.ts']));
const isBuilt = step('Build', buildAll);

step(
  'Unit and integration tests',
  () =>
    runPackage('vitest', [
      'run',
      '--reporter=default',
      '--reporter=json',
      `--outputFile.json=${vitestReport}`,
    ]),
  () => {
    const report = readReport(vitestReport);
    if (!report) return undefined;
    const { numTotalTests: all, numPassedTests: passed, numFailedTests: failed } = report;
    return { passed, failed, skipped: all - passed - failed };
  },
);

step(
  isBuilt ? 'Browser tests' : 'Browser tests (not run: there is no build)',
  () =>
    isBuilt &&
    runPackage('@playwright/test', ['test', '--reporter=list,json', '--forbid-only'], {
      PLAYWRIGHT_JSON_OUTPUT_FILE: playwrightReport,
    }),
  () => {
    const stats = readReport(playwrightReport)?.stats;
    return (
      stats && { passed: stats.expected, failed: stats.unexpected + stats.flaky, skipped: stats.skipped }
    );
  },
);

rmSync(reports, { recursive: true });
console.log();
if (failedSteps.length > 0) console.log(`Failed: ${failedSteps.join('; ')}`);
if (total.skipped > 0) console.log(`Tests that did not run, counted as failed: ${total.skipped}`);
const failed = total.failed + total.skipped;
console.log(`${total.passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
