import type Libsql from 'libsql';
import type { DatabaseKind } from '../options';
import { StartupError } from '../problems';
import { MIGRATIONS } from './migrations/list';

function column(sqlite: Libsql.Database, query: string): string[] {
  return sqlite.prepare(query).pluck().all().map(String);
}

export function appliedMigrations(sqlite: Libsql.Database): string[] {
  const hasTable = column(sqlite, "select name from sqlite_master where name = 'migrations'").length > 0;
  return hasTable ? column(sqlite, 'select name from migrations') : [];
}

/** Only reads, so that a refused database stays as it was. */
export function checkDatabase(sqlite: Libsql.Database, kind: DatabaseKind | undefined, file: string): void {
  const applied = appliedMigrations(sqlite);
  if (applied.length === 0) return;
  if (applied.some((name) => !Object.hasOwn(MIGRATIONS, name))) {
    throw new StartupError(`${file} is from a newer version of Sky web. Upgrade, or choose another --data.`);
  }
  const [found] = column(sqlite, "select value from settings where name = 'kind'");
  if (kind && found !== kind) {
    throw new StartupError(`${file} holds ${found} data, not ${kind} data. Choose another --data.`);
  }
}

export function isMigrated(sqlite: Libsql.Database): boolean {
  const applied = appliedMigrations(sqlite);
  return Object.keys(MIGRATIONS).every((name) => applied.includes(name));
}

export function migrate(sqlite: Libsql.Database, kind: DatabaseKind): void {
  const applied = appliedMigrations(sqlite);
  sqlite.exec('begin immediate');
  try {
    sqlite.exec(`
      create table if not exists migrations (name text primary key);
      create table if not exists settings (name text primary key, value text not null);
    `);
    sqlite.prepare("insert or ignore into settings values ('kind', ?)").run([kind]);
    for (const [name, migration] of Object.entries(MIGRATIONS)) {
      if (applied.includes(name)) continue;
      sqlite.exec(typeof migration === 'string' ? migration : migration.sqlite);
      sqlite.prepare('insert into migrations values (?)').run([name]);
    }
    sqlite.exec('commit');
  } finally {
    // After a fault of the disk SQLite has rolled back by itself, and a second rollback would hide the cause.
    if (sqlite.inTransaction) sqlite.exec('rollback');
  }
}
