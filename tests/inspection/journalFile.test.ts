import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { getCar } from '#api/endpoints/cars';
import { addFavorite } from '#api/endpoints/favorites';
import { actorName } from '#machines/inspection/describe';
import { writeJournal } from '#machines/inspection/journalFile';
import { JOURNAL_FILE_MAX_MB, readJournal } from '#machines/inspection/readJournal';
import { actorsAt, recordingOf } from '#machines/inspection/recording';
import { createForm } from '#machines/runtime/forms';
import { sendCommand, signedIn, view } from '../console/story';
import { settle } from '../support/clock';

const VERSION_1 = readFileSync(new URL('../journals/unlock.json', import.meta.url), 'utf8');
const PLANTED = { name: 'Зорька', vin: 'XTA21099012345678', lat: 55.751244, lon: 37.618423, word: 'volga' };

async function open(content: BlobPart) {
  const opened = await readJournal(new Blob([content]));
  if ('problem' in opened) throw new Error(JSON.stringify(opened));
  return opened;
}

function edited(change: (file: any) => void): string {
  const file = JSON.parse(VERSION_1);
  change(file);
  return JSON.stringify(file);
}

/** Plants private values in replies, cache keys, arguments, edits, commands, codes, checkpoints and an id. */
async function plantedRecording() {
  const { app, platform } = await signedIn();
  async function plant() {
    platform.once(`GET /cars/${PLANTED.vin}`, () => ({ uuid: PLANTED.word, ...PLANTED }));
    view(app.queries.select(getCar, { uuid: PLANTED.vin }));
    const submit = () => app.write(addFavorite, { uuidCar: PLANTED.vin }).outcome;
    const form = createForm(app.core, { name: 'car', fieldByCode: {}, secrets: [], submit, onDone() {} });
    form.edit(PLANTED.word, PLANTED);
    void submit();
    sendCommand(app, PLANTED.name, PLANTED.vin);
    await settle();
  }
  await plant();
  app.journal.clear();
  await plant();
  sendCommand(app, PLANTED.word, 'UNLOCK');
  const failure = { code: PLANTED.vin, status: PLANTED.lat };
  app.journal.append(`query#${PLANTED.vin}`, { type: 'FAILED', failure, fieldOfTheFuture: PLANTED });
  await settle();
  return recordingOf(app.journal.read());
}

test('the default export has no planted value, which the full one has', async () => {
  const recording = await plantedRecording();
  for (const value of [...Object.values(PLANTED), 'anna'].map(String)) {
    expect(writeJournal(recording, 'full')).toContain(value);
    expect(writeJournal(recording, 'timeline')).not.toContain(value);
  }
});

test('a timeline keeps order, causes, states and operations, and is not replayed', async () => {
  const recording = await plantedRecording();
  const opened = await open(writeJournal(recording, 'timeline'));
  const outline = ({ steps }) =>
    steps.map(({ record, after, taken }) => [
      record.seq,
      record.cause,
      record.event.type,
      after?.value,
      taken,
    ]);
  expect(opened).toMatchObject({ file: { kind: 'timeline' }, isReplayed: false });
  expect(outline(opened.recording)).toEqual(outline(recording));
  expect(Array.from(actorsAt(opened.recording).values(), ({ id, state }) => actorName(id, state))).toEqual(
    expect.arrayContaining(['GET /cars/{uuid}', 'POST /cars/favorites', 'UNLOCK', 'car']),
  );
});

test('a full export replays to the same steps', async () => {
  const recording = await plantedRecording();
  const opened = await open(writeJournal(recording, 'full'));
  expect(opened.isReplayed).toBe(true);
  expect(opened.recording).toEqual(recording);
});

test.each([
  ['as written', VERSION_1],
  ['with a byte-order mark and CRLF', `\uFEFF${VERSION_1.replaceAll('\n', '\r\n')}`],
  ['in UTF-16', Buffer.from(`\uFEFF${VERSION_1}`, 'utf16le')],
  ['with a field from a later release', edited((file) => (file.note = 'new'))],
])('a file of version 1 opens %s', async (_, content) => {
  const { file, recording } = await open(content);
  expect(file.version).toBe(1);
  expect(actorsAt(recording).get('command#1')?.state).toMatchObject({
    value: 'answered',
    context: { carName: 'Аврора 012' },
  });
});

test.each([
  ['notJson', '', ''],
  ['notJson', '', VERSION_1.slice(0, 900)],
  ['notJournal', '', '[]'],
  ['notJournal', '', '{"version":2}'],
  ['newer', '2', '{"format":"sky-web-journal","version":2}'],
  ['damaged', 'version', edited((file) => delete file.version)],
  ['damaged', 'records.3.event.type', edited((file) => delete file.records[3].event.type)],
  ['damaged', 'records.1.at', edited((file) => (file.records[1].at = 1e30))],
  ['damaged', 'records.2.state', edited((file) => (file.records[2].state = 7))],
  ['damaged', 'records.2.seq', edited((file) => (file.records[2].seq = 1))],
  ['damaged', 'deep', VERSION_1.replace('{', `{"deep":${'['.repeat(9000)}${']'.repeat(9000)},`)],
])('a bad file is refused as %s %s', async (problem, detail, content) => {
  expect(await readJournal(new Blob([content]))).toEqual({ problem, detail });
});

test('a file over the limit is refused', async () => {
  const padded = new Blob([VERSION_1, ' '.repeat(JOURNAL_FILE_MAX_MB * 2 ** 20)]);
  expect(await readJournal(padded)).toEqual({ problem: 'tooLarge', detail: '32' });
});

test.each([
  ['another state', (record) => (record.state = 'queued')],
  ['an event that it cannot handle', (record) => (record.event = { type: '*' })],
])('a full export with %s opens as a timeline, and names the record', async (_, spoil) => {
  const isConfirmation = ({ event }) => event.type === 'CONFIRM';
  const { seq } = JSON.parse(VERSION_1).records.find(isConfirmation);
  const opened = await open(edited((file) => spoil(file.records.find(isConfirmation))));
  expect(opened).toMatchObject({ isReplayed: false, divergesAt: seq });
  expect(actorsAt(opened.recording).get('command#1')?.state.value).toBe('answered');
});
