import { join } from 'node:path';
import type { Kysely } from 'kysely';
import Libsql from 'libsql';
import { messageOf, StartupError } from '../support/problems';
import { createQueue } from '../support/queue';
import { queryBuilderFor } from './connection';
import { lockDataFolder, prepareDataFolder } from './dataFolder';
import { checkDatabase, migrate, type DatabaseKind } from './migrate';
import type { Schema } from './schema';

export interface Transaction {
  db: Kysely<Schema>;
  /** For whatever mirrors the database in memory or tells others of the change. A rollback skips it. */
  afterCommit(effect: () => void): void;
}

export interface Database {
  /** Read-only, and sees only what is committed. */
  read: Kysely<Schema>;
  /**
   * One transaction, on disk when the promise resolves. Transactions take turns, so `work` must not wait for the
   * network, a device or another `write`.
   */
  write<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

const WRITER_SETTINGS = `
  pragma journal_mode = wal;
  pragma synchronous = full;
  pragma foreign_keys = on;
  pragma busy_timeout = 5000;
  pragma cache_size = -65536;
`;

function openWriter(folder: string, file: string, kind: DatabaseKind): [Libsql.Database, unlock: () => void] {
  let sqlite: Libsql.Database | undefined;
  let unlock: (() => void) | undefined;
  try {
    sqlite = new Libsql(file);
    checkDatabase(sqlite, kind, file);
    unlock = lockDataFolder(folder);
    sqlite.exec(WRITER_SETTINGS);
    migrate(sqlite, kind);
    return [sqlite, unlock];
  } catch (error) {
    sqlite?.close();
    unlock?.();
    throw error instanceof StartupError
      ? error
      : new StartupError(`Cannot use ${file} (${messageOf(error)}).`);
  }
}

export function openDatabase(folder: string, kind: DatabaseKind): Database {
  prepareDataFolder(folder);
  const file = join(folder, 'sky-web.db');
  const [writeConnection, unlock] = openWriter(folder, file, kind);
  const readConnection = new Libsql(file);
  readConnection.exec('pragma query_only = on; pragma busy_timeout = 5000');
  const writer = queryBuilderFor(writeConnection);
  const read = queryBuilderFor(readConnection);
  const inTurn = createQueue();

  return {
    read,
    write: (work) =>
      inTurn(async () => {
        const effects: (() => void)[] = [];
        const afterCommit = (effect: () => void): void => void effects.push(effect);
        const result = await writer.transaction().execute((db) => work({ db, afterCommit }));
        for (const effect of effects) effect();
        return result;
      }),
    close: () =>
      inTurn(async () => {
        await Promise.all([read.destroy(), writer.destroy()]);
        readConnection.close();
        writeConnection.exec('pragma wal_checkpoint(truncate)');
        writeConnection.close();
        unlock();
      }),
  };
}
