import {
  type DatabaseConnection,
  DummyDriver,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  type QueryResult,
} from 'kysely';
import pg from 'pg';
import { ApiError } from '../../errors';
import { codeOf, messageOf } from '../../problems';
import { DiskError } from '../database';
import type { Schema } from '../schema';
import { Compiler, type Table } from './compiler';

export interface Queryable {
  query<Row extends object>(query: pg.QueryConfig): Promise<pg.QueryResult<Row>>;
}

/** A server that has frozen lets go of its locks after so long. */
export const FROZEN_S = 30;

const SETTINGS = {
  // Every query is written for an index, and tables grow too fast for their statistics.
  enable_seqscan: 'off',
  enable_hashjoin: 'off',
  enable_mergejoin: 'off',
  enable_bitmapscan: 'off',
  jit: 'off',
  // Records are applied in memory once they are committed, so none may be undone by a crash.
  synchronous_commit: 'on',
  idle_in_transaction_session_timeout: `${FROZEN_S}s`,
  lock_timeout: `${FROZEN_S + 10}s`,
};

const types = new pg.TypeOverrides();
for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) types.setTypeParser(type, Number);
types.setTypeParser(pg.types.builtins.JSON, String);

export const configOf = (url: string): pg.ClientConfig => ({
  connectionString: url,
  application_name: 'sky-web',
  options: Object.entries(SETTINGS)
    .map(([name, value]) => `-c ${name}=${value}`)
    .join(' '),
  types,
  keepAlive: true,
  connectionTimeoutMillis: 10_000,
});

export function openPool(url: string, max: number): pg.Pool {
  const pool = new pg.Pool({
    ...configOf(url),
    max,
    pipeline: true,
    idleTimeoutMillis: 0,
    query_timeout: 4 * FROZEN_S * 1000,
  });
  // A broken connection fails its own query, and the pool makes another.
  return pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
}

export const databaseLost = (cause: unknown): ApiError =>
  new ApiError(503, 'EDatabaseLost', `The server cannot reach its database (${messageOf(cause)})`);

/** What is no fault of the query becomes a refusal, which the caller may try again. */
export function asRefusal(error: unknown): unknown {
  const code = codeOf(error) ?? '';
  if (!(error instanceof pg.DatabaseError)) return databaseLost(error);
  if (code === '53100') return new DiskError(error);
  if (code === '55P03')
    return new ApiError(503, 'EDatabaseLocked', 'Another process holds the database: nothing was changed');
  // The classes of a lost connection, of too many of them and of a shutdown; a standby; an idle transaction.
  return /^(08|53|57|25006|25P03)/.test(code) ? databaseLost(error) : error;
}

/** Statements with more parameters than this come in many lengths, so they are not worth keeping prepared. */
const PREPARED = { parameters: 40, statements: 1000 };
const names = new Map<string, string>();

export async function run<Row extends object>(
  on: Queryable,
  text: string,
  parameters: readonly unknown[] = [],
): Promise<pg.QueryResult<Row>> {
  const isPrepared = parameters.length > 0 && parameters.length <= PREPARED.parameters;
  if (isPrepared && !names.has(text) && names.size < PREPARED.statements) names.set(text, `s${names.size}`);
  // PostgreSQL's text cannot hold a zero character.
  const values = parameters.map((value) =>
    typeof value === 'string' ? value.replaceAll('\0', '\uFFFD') : value,
  );
  try {
    return await on.query<Row>({ text, values, name: names.get(text) });
  } catch (error) {
    throw asRefusal(error);
  }
}

/** `target` gives what the next query is to run on. */
export function queryBuilderOn(target: () => Queryable, tables: ReadonlyMap<string, Table>): Kysely<Schema> {
  const connection: DatabaseConnection = {
    async executeQuery<Row>({
      sql,
      parameters,
    }: {
      sql: string;
      parameters: readonly unknown[];
    }): Promise<QueryResult<Row>> {
      const { rows, rowCount, command } = await run<Row & { id?: number }>(target(), sql, parameters);
      if (command === 'SELECT') return { rows };
      return {
        rows,
        numAffectedRows: BigInt(rowCount ?? 0),
        insertId: BigInt(command === 'INSERT' ? (rows.at(-1)?.id ?? 0) : 0),
      };
    },
    streamQuery() {
      throw new Error('Queries are not streamed');
    },
  };
  return new Kysely({
    dialect: {
      createAdapter: () => new PostgresAdapter(),
      createDriver: () => Object.assign(new DummyDriver(), { acquireConnection: async () => connection }),
      createIntrospector: (db) => new PostgresIntrospector(db),
      createQueryCompiler: () => new Compiler(tables),
    },
  });
}
