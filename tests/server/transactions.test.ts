import { CompiledQuery } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { readSetting, writeSetting } from '#server/platform/db/settings';
import { startTestStandalone } from '../support/standalone';

const circular: any = {};
circular.itself = circular;

test.for([
  ['by the database', CompiledQuery.raw('insert into settings (name, value) values (null, null)')],
  ['before it is sent', CompiledQuery.raw('select cast($1 as text)', [circular])],
] as const)('a statement that is refused %s undoes its whole transaction', async ([, refused]) => {
  const server = await startTestStandalone();
  onTestFinished(() => server.stop());
  const { database } = server.services;
  const writing = database.write(async (tx) => {
    await writeSetting(tx, 'motionVersion', 'undone');
    await tx.send(refused);
  });
  await expect(writing).rejects.toThrow(/null|circular|bind/i);
  expect(await readSetting(database, 'motionVersion')).not.toBe('undone');
  await database.write((tx) => writeSetting(tx, 'motionVersion', 'stored'));
  expect(await readSetting(database, 'motionVersion')).toBe('stored');
});
