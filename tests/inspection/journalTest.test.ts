import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../../scripts/lib/paths.js';
import { regressionTest } from '../../scripts/lib/regressionTest';

const EXAMPLE = path.join(ROOT, 'tests/journals/unlock.json');
const example = () => JSON.parse(readFileSync(EXAMPLE, 'utf8'));
const node = (...args: string[]) => spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });

/** Beside the real tests, so that a generated one finds its imports. */
function scratchFolder() {
  const folder = mkdtempSync(path.join(ROOT, 'tests', 'scratch-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test('a generated test fails for the actors whose state or context differs, and for no other', () => {
  const folder = scratchFolder();
  const file = example();
  file.records.find(({ event }) => event.type === 'CONFIRM').state = 'failed';
  file.contexts['socket#1'].hasDropped = false;
  writeFileSync(path.join(folder, 'changed.json'), JSON.stringify(file));
  writeFileSync(path.join(folder, 'changed.test.ts'), regressionTest(file, 'changed.json') ?? '');

  const report = path.join(folder, 'report.json');
  node('node_modules/vitest/vitest.mjs', 'run', folder, '--reporter=json', `--outputFile=${report}`);
  const { assertionResults } = JSON.parse(readFileSync(report, 'utf8')).testResults[0];
  expect(
    Object.fromEntries(assertionResults.map(({ title, status }) => [title.split(' ')[0], status])),
  ).toEqual({
    'session#1': 'passed',
    'socket#1': 'failed',
    'command#1': 'failed',
  });
});

test.each([
  [{ kind: 'timeline' }, 'is a timeline only'],
  [{ version: 2 }, 'A newer Sky web wrote this journal (format 2)'],
  [{}, 'unlock.test.ts exists'],
])('the command refuses %o and says why', (change, reason) => {
  const file = path.join(scratchFolder(), 'unlock.json');
  writeFileSync(file, JSON.stringify({ ...example(), ...change }));
  expect(node('--import=tsx', 'scripts/journalTest.ts', file)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(reason),
  });
});
