import type { DatabaseKind } from '../../options';
import { StartupError } from '../../problems';
import { MIGRATIONS as ALL } from '../migrations/list';
import { respelled, type Table } from './compiler';
import { type Queryable, run } from './connection';
import { first } from './firstMigration';
import { LOCKS } from './locks';

const MIGRATIONS: Record<string, string> = { first };
for (const [name, migration] of Object.entries(ALL))
  if (typeof migration !== 'string') MIGRATIONS[name] = migration.postgres;

const OLDEST_VERSION = 150_000;

export async function appliedMigrations(on: Queryable): Promise<string[]> {
  const { rows } = await run<{ isThere: boolean }>(
    on,
    `select to_regclass('migrations') is not null as "isThere"`,
  );
  return rows[0]?.isThere
    ? (await run<{ name: string }>(on, 'select name from migrations')).rows.map(({ name }) => name)
    : [];
}

export async function checkPostgres(on: Queryable): Promise<void> {
  const { rows } = await run<{ version: number; encoding: string }>(
    on,
    `select current_setting('server_version_num')::int as version, current_setting('server_encoding') as encoding`,
  );
  if ((rows[0]?.version ?? 0) < OLDEST_VERSION)
    throw new StartupError('--database needs PostgreSQL 15 or later.');
  if (rows[0]?.encoding !== 'UTF8')
    throw new StartupError(`The database's encoding is ${rows[0]?.encoding}. Create it with UTF8.`);
}

/** Says whether there is nothing to migrate. Without a kind, any will do. */
export async function isUpToDate(on: Queryable, kind?: DatabaseKind): Promise<boolean> {
  const applied = await appliedMigrations(on);
  if (applied.length === 0) return false;
  if (applied.some((name) => !Object.hasOwn(MIGRATIONS, name)))
    throw new StartupError(
      'The database is from a newer version of Sky web. Upgrade, or choose another --database.',
    );
  const found = (await run<{ value: string }>(on, "select value from settings where name = 'kind'")).rows[0]
    ?.value;
  if (kind && found !== kind)
    throw new StartupError(`The database holds ${found} data, not ${kind} data. Choose another --database.`);
  return applied.length === Object.keys(MIGRATIONS).length;
}

/** Within the caller's transaction. Of servers that start together the first does it, and the others find it done. */
export async function migrate(on: Queryable, kind: string): Promise<void> {
  await run(on, `set local lock_timeout = 0; select pg_advisory_xact_lock(${LOCKS.write})`);
  await run(on, 'create table if not exists migrations (name text primary key)');
  const applied = await appliedMigrations(on);
  for (const [name, statements] of Object.entries(MIGRATIONS)) {
    if (applied.includes(name)) continue;
    await run(on, respelled(statements.replace(/--.*/g, '')));
    await run(on, 'insert into migrations values ($1)', [name]);
  }
  await run(on, "insert into settings values ('kind', $1) on conflict do nothing", [kind]);
}

export async function readTables(on: Queryable): Promise<Map<string, Table>> {
  const { rows } = await run<Table & { name: string }>(
    on,
    `select relname as name, array_agg(attname::text order by array_position(indkey, attnum)) as key, bool_or(attidentity <> '') as "isNumbered"
    from pg_class join pg_index on indrelid = pg_class.oid and indisprimary
    join pg_attribute on attrelid = pg_class.oid and attnum = any(indkey)
    where relnamespace = current_schema()::regnamespace and not relispartition group by relname`,
  );
  return new Map(rows.map(({ name, ...table }) => [name, table]));
}
