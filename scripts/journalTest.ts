import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { readJournal } from '#machines/inspection/readJournal';
import { ROOT } from './lib/paths.js';
import { regressionTest } from './lib/regressionTest';
import { fail, runPackage } from './lib/run.js';
import { readMessages, reasonOf } from './messagesPlugin';

const FOLDER = path.join('tests', 'journals');

function bytesOf(file: string): Blob {
  try {
    return new Blob([readFileSync(path.resolve(process.env.INIT_CWD ?? '', file))]);
  } catch (error) {
    return fail(`Cannot read ${file}: ${reasonOf(error)}`);
  }
}

const [source, wantedName] = process.argv.slice(2);
if (!source) fail('Usage: npm run journal:test FILE [NAME]');

const opened = await readJournal(bytesOf(source));
if ('problem' in opened) {
  const message = readMessages(path.join(ROOT, 'locales'), 'en').get(`inspector.problem.${opened.problem}`);
  fail(`${source}: ${message?.replace('{detail}', () => opened.detail)}`);
}
if (opened.file.kind !== 'full')
  fail(`${source} is a timeline only and cannot be replayed. Export the full journal.`);

const name = (wantedName ?? path.parse(source).name).replace(/[^\p{L}\d_-]+/gu, '-');
const test =
  regressionTest(opened.file, `${name}.json`) ?? fail(`${source} has no record that reached a machine.`);
const testFile = path.join(FOLDER, `${name}.test.ts`);
const journalFile = path.join(FOLDER, `${name}.json`);
const taken = [testFile, journalFile].find((file) => existsSync(path.join(ROOT, file)));
if (taken) fail(`${taken} exists. Remove it, or give another name: npm run journal:test FILE NAME`);

mkdirSync(path.join(ROOT, FOLDER), { recursive: true });
writeFileSync(path.join(ROOT, journalFile), JSON.stringify(opened.file));
writeFileSync(path.join(ROOT, testFile), test);
runPackage('oxfmt', [testFile, journalFile]);
console.log(
  `Wrote ${testFile} and ${journalFile}. They hold the journal's data: read them before you commit.`,
);
if (opened.divergesAt !== undefined)
  console.log(`The test fails: the machines now differ at record ${opened.divergesAt}.`);
console.log(`Run it with: npx vitest run ${testFile}`);
