import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { setImmediate as otherWork, setTimeout as pause } from 'node:timers/promises';
import type { CompiledQuery, Kysely, KyselyPlugin } from 'kysely';
import Libsql from 'libsql';
import { ApiError } from '../errors';
import { codeOf } from '../problems';
import { createQueue } from '../queue';
import { type Change, Changes, type Topic } from './changes';
import { queryBuilderFor } from './connection';
import { type Database, DiskError, isDiskFault, type Transaction } from './database';
import { lastBackupOf } from './dataFolder';
import type { Schema } from './schema';
import { MemoryScratch } from './scratch';
import { Secrets } from './secrets';

/** How long a write waits for another process to let go of the database. */
const LOCK_WAIT_MS = 5000;
const LOCK_RETRY_MS = 20;
/** Change records that are no longer needed are deleted once there are so many, and so many at a time. */
const FORGOTTEN_RECORDS = { least: 100, most: 200 };
const INCREMENTAL_VACUUM = 2;

export class SqliteDatabase implements Database {
  readonly read: Kysely<Schema>;
  readonly changes = new Changes();
  readonly scratch = new MemoryScratch();
  readonly stepScale = 1;
  readonly isLeader = true;
  diskError: DiskError | undefined;
  private readonly reading: Libsql.Database;
  private readonly writer: Kysely<Schema>;
  private readonly inTurn = createQueue();
  private readonly readRecords: Libsql.Statement;
  private readonly addRecord: Libsql.Statement;
  /** What `writeOrRemember` could not store. It goes first in the next write. */
  private readonly owed: CompiledQuery[] = [];
  private isHeld = false;
  private isSynced = true;
  private lastRecord: number;
  private forgottenUpTo: number;
  private isCaughtUp = false;

  /** `unlock` is given by the one process that has the data folder: the server. */
  constructor(
    private readonly file: string,
    private readonly writing: Libsql.Database,
    readonly secrets: Secrets,
    private readonly unlock?: () => void,
  ) {
    // SQLite would wait for a lock with the whole process stopped.
    writing.exec('pragma busy_timeout = 0');
    this.reading = new Libsql(file);
    this.reading.exec('pragma query_only = on; pragma busy_timeout = 50');
    this.read = queryBuilderFor(this.reading);
    this.writer = queryBuilderFor(writing);
    this.readRecords = this.reading.prepare('select id, body from changes where id > ? order by id').raw();
    this.addRecord = writing.prepare('insert into changes (body) values (?)');
    this.lastRecord = this.numberOf("select max(seq) from sqlite_sequence where name = 'changes'");
    this.forgottenUpTo = this.numberOf(`select coalesce(min(id) - 1, ${this.lastRecord}) from changes`);
  }

  get refusesWrites(): boolean {
    return this.isHeld || this.diskError !== undefined;
  }

  get fault(): ApiError | undefined {
    return this.diskError;
  }

  async catchUp(): Promise<void> {
    this.applyOthers();
  }

  /** Other processes are commands, whose records of keys, passwords, second factors and cars can be applied twice. */
  load<Result>(work: () => Promise<Result>): Promise<Result> {
    return work();
  }

  /** It reads once in a turn of the event loop, which handles the requests that were waiting. */
  keepUp(): void {
    if (this.isCaughtUp) return;
    this.applyOthers();
    this.isCaughtUp = true;
    setImmediate(() => (this.isCaughtUp = false));
  }

  async replay(topics: readonly Topic[]): Promise<void> {
    for (const row of this.readRecords.iterate([0])) {
      if (!Array.isArray(row) || row[0] > this.lastRecord) continue;
      for (const [topic, payload] of this.changes.fromBody(row[1]))
        if (topics.includes(topic)) this.changes.apply(topic, payload, row[0]);
    }
  }

  async forgetChanges(firstNeeded: () => number | undefined, least = FORGOTTEN_RECORDS.least): Promise<void> {
    const last = (): number => Math.min(this.lastRecord, (firstNeeded() ?? Infinity) - 1);
    while (last() - this.forgottenUpTo >= least) {
      this.forgottenUpTo = await this.rearrange(async ({ db }) => {
        const upTo = Math.min(last(), this.forgottenUpTo + FORGOTTEN_RECORDS.most);
        await db.deleteFrom('changes').where('id', '<=', upTo).execute();
        return upTo;
      });
      await otherWork();
    }
  }

  async hasTable(name: keyof Schema): Promise<boolean> {
    return (await this.read.introspection.getTables()).some((table) => table.name === name);
  }

  async describe(): ReturnType<Database['describe']> {
    const sizeOf = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    return {
      bytes: sizeOf(this.file) + sizeOf(`${this.file}-wal`),
      lastBackup: lastBackupOf(dirname(this.file)),
    };
  }

  makeShrinkable(isForced = false): Promise<void> {
    return this.inTurn(async () => {
      if (!isForced && this.numberOf('pragma auto_vacuum') === INCREMENTAL_VACUUM) return;
      const folder = dirname(this.file).replaceAll("'", "''");
      try {
        // libsql would build the whole new file in memory.
        this.writing.exec(`pragma temp_store = file; pragma temp_store_directory = '${folder}'`);
        this.writing.exec('pragma auto_vacuum = incremental; vacuum');
      } catch (error) {
        // The next start tries again, and until then the free pages are reused.
        if (!isDiskFault(error) && !isLocked(error)) throw error;
      }
      this.writing.exec("pragma temp_store = memory; pragma temp_store_directory = ''");
      this.tidyUp();
    });
  }

  write<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    return this.transact(work, { db: this.writer });
  }

  /** The next `write` takes it to the disk too. */
  rearrange<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    return this.transact(work, { db: this.writer, isSynced: false });
  }

  writeOrRemember<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    const queries: CompiledQuery[] = [];
    const noting: KyselyPlugin = {
      transformQuery: ({ node, queryId }) => {
        queries.push(this.writer.getExecutor().compileQuery(node, queryId));
        return node;
      },
      transformResult: async ({ result }) => result,
    };
    return this.transact(work, { db: this.writer.withPlugin(noting), queries });
  }

  close(): Promise<void> {
    return this.inTurn(async () => {
      await Promise.all([this.read.destroy(), this.writer.destroy()]);
      this.reading.close();
      try {
        // Beside a server, this would hold up its writes.
        if (this.unlock) this.tidyUp();
      } finally {
        this.writing.close();
        this.unlock?.();
      }
    });
  }

  /** Gives the free pages and the write-ahead log's room back to the disk. */
  private tidyUp(): void {
    try {
      // It frees one page for each row that is read.
      this.writing.prepare('pragma incremental_vacuum').all();
      this.writing.exec('pragma wal_checkpoint(truncate)');
    } catch (error) {
      // It can wait: all that was written is in the write-ahead log.
      if (!isDiskFault(error) && !isLocked(error)) throw error;
    }
  }

  private numberOf(query: string): number {
    return Number(this.writing.prepare(query).pluck().all()[0]);
  }

  private applyOthers(): void {
    for (const row of this.readRecords.all([this.lastRecord])) {
      if (Array.isArray(row)) this.apply(row[0], this.changes.fromBody(row[1]), true);
    }
  }

  private apply(record: number, changes: readonly Change[], isForeign = false): void {
    this.lastRecord = record;
    for (const [topic, payload] of changes) this.changes.apply(topic, payload, record, isForeign);
  }

  /** With `queries`, work that fails only at its commit for want of room counts as done, and they are owed. */
  private transact<Result>(
    work: (tx: Transaction) => Promise<Result>,
    {
      db,
      queries,
      isSynced = true,
    }: { db: Kysely<Schema>; queries?: readonly CompiledQuery[]; isSynced?: boolean },
  ): Promise<Result> {
    const deadline = performance.now() + LOCK_WAIT_MS;
    return this.inTurn(async () => {
      const recorded: Change[] = [];
      let done: { result: Result } | undefined;
      try {
        this.setSynced(isSynced || this.owed.length > 0);
        while (!this.tryToBegin(deadline)) await pause(LOCK_RETRY_MS);
        this.applyOthers();
        for (const query of this.owed) await this.writer.executeQuery(query);
        const tx: Transaction = {
          db,
          record: (...change) => void recorded.push(change),
          send: (query) => db.executeQuery(query),
        };
        done = { result: await work(tx) };
        const added = recorded.length > 0 && this.addRecord.run([this.changes.toBody(recorded)]);
        this.writing.exec('commit');
        this.owed.length = 0;
        if (added) this.apply(Number(added.lastInsertRowid), recorded);
        return done.result;
      } catch (error) {
        // After a fault of the disk, SQLite has rolled back by itself.
        if (this.writing.inTransaction) this.writing.exec('rollback');
        if (!isDiskFault(error)) throw error;
        this.diskError = new DiskError(error);
        if (!queries || !done) throw this.diskError;
        this.owed.push(...queries);
        for (const [topic, payload] of recorded) this.changes.apply(topic, payload);
        return done.result;
      }
    });
  }

  private setSynced(isSynced: boolean): void {
    if (isSynced !== this.isSynced) this.writing.exec(`pragma synchronous = ${isSynced ? 'full' : 'normal'}`);
    this.isSynced = isSynced;
  }

  private tryToBegin(deadline: number): boolean {
    try {
      this.writing.exec('begin immediate');
      this.isHeld = false;
      return true;
    } catch (error) {
      if (!isLocked(error)) throw error;
      if (performance.now() < deadline) return false;
      this.isHeld = true;
      throw new ApiError(503, 'EDatabaseLocked', 'Another process holds the database: nothing was changed');
    }
  }
}

function isLocked(error: unknown): boolean {
  return codeOf(error)?.startsWith('SQLITE_BUSY') ?? false;
}
