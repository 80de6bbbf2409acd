import { setImmediate as otherWork } from 'node:timers/promises';
import { type Kysely, sql } from 'kysely';
import type pg from 'pg';
import { DAY_S } from '#domain/constants';
import { ApiError } from '../../errors';
import { createQueue } from '../../queue';
import { type Change, Changes, type Topic } from '../changes';
import type { Database, DiskError, Transaction } from '../database';
import type { Schema } from '../schema';
import type { Secrets } from '../secrets';
import { readSetting } from '../settings';
import type { Table } from './compiler';
import { asRefusal, databaseLost, openPool, type Queryable, queryBuilderOn, run } from './connection';
import { LOCKS } from './locks';
import { CHANNEL, type Member, Membership } from './membership';
import { SharedScratch } from './scratch';

const READERS = 8;
const RECORDS_AT_ONCE = 20;
const LEAST_FORGOTTEN = 100;
/** A server that is away for longer than this may have to load its memory anew. */
const KEPT_FOR_ABSENT = '2 minutes';
const PARTITION_S = 7 * DAY_S;

interface StoredRecord {
  id: number;
  body: string;
}

/** Records are numbered with no gaps. The one that was applied last comes first, without its body, to show that none is missing. */
const recordsAfter = (last: number, upTo = Number.MAX_SAFE_INTEGER): string =>
  `select id, case when id > ${last} then body end as body from changes where id >= ${last} and id <= ${upTo} order by id limit ${RECORDS_AT_ONCE}`;

export class PostgresDatabase implements Database {
  readonly read: Kysely<Schema>;
  readonly changes = new Changes();
  readonly scratch: SharedScratch;
  readonly stepScale = 4;
  readonly cluster: Membership | undefined;
  /** A full disk refuses each write by itself. */
  diskError: DiskError | undefined;
  private readonly writers: pg.Pool;
  private readonly writer: Kysely<Schema>;
  private readonly inTurn = createQueue();
  /** Of the write that has its turn over all servers, and of `load`. */
  private writing: pg.PoolClient | undefined;
  private snapshot: pg.PoolClient | undefined;
  private lastRecord = 0;
  private forgottenUpTo = 0;
  private catching: Promise<void> | undefined;
  private nextCatching: Promise<void> | undefined;
  private outdated: ApiError | undefined;
  private readonly readers: pg.Pool;

  /** Without `member` it is a command beside the servers. */
  constructor(
    url: string,
    tables: ReadonlyMap<string, Table>,
    readonly secrets: Secrets,
    member?: Member,
  ) {
    [this.readers, this.writers] = [openPool(url, READERS), openPool(url, 1)];
    this.read = queryBuilderOn(() => this.snapshot ?? this.readers, tables);
    this.writer = queryBuilderOn(
      () => this.writing ?? { query: () => Promise.reject(new Error('the transaction has ended')) },
      tables,
    );
    this.scratch = new SharedScratch(this.readers, secrets);
    this.cluster =
      member &&
      new Membership(url, member, {
        pool: this.readers,
        lastRecord: () => this.lastRecord,
        hint: (record) => record > this.lastRecord && !this.writing && this.keepUpSoon(),
        onLost: () => this.changes.apply('databaseLost', null),
      });
  }

  get isLeader(): boolean {
    return this.cluster?.isLeader === true && !this.outdated;
  }

  get fault(): ApiError | undefined {
    return this.outdated ?? this.cluster?.lost;
  }

  get refusesWrites(): boolean {
    return this.fault !== undefined;
  }

  async start(): Promise<void> {
    this.lastRecord = await this.newestRecord(this.readers);
    await this.cluster?.join();
  }

  /** Callers that come while a read is under way share the next. */
  catchUp(): Promise<void> {
    if (this.fault) return Promise.reject(this.fault);
    if (!this.catching)
      return (this.catching = this.applyOthers().finally(() => (this.catching = undefined)));
    const again = (): Promise<void> => {
      this.nextCatching = undefined;
      return this.catchUp();
    };
    return (this.nextCatching ??= this.catching.then(again, again));
  }

  /** Notifications keep it within milliseconds. */
  keepUp(): void {}

  async load<Result>(work: () => Promise<Result>): Promise<Result> {
    const client = await this.connectTo(this.readers);
    try {
      await run(
        client,
        'begin isolation level repeatable read read only; set local idle_in_transaction_session_timeout = 0',
      );
      this.snapshot = client;
      await this.catching?.catch(() => undefined);
      this.lastRecord = await this.newestRecord(client);
      return await work();
    } finally {
      this.snapshot = undefined;
      client.release(true);
    }
  }

  async replay(topics: readonly Topic[]): Promise<void> {
    for (let after = Number((await readSetting(this, 'replayAfter')) ?? 0); after < this.lastRecord;) {
      const rows = await this.read
        .selectFrom('changes')
        .selectAll()
        .where('id', '>', after)
        .orderBy('id')
        .limit(RECORDS_AT_ONCE)
        .execute();
      for (const { id, body } of rows) {
        for (const [topic, payload] of this.changes.fromBody(body))
          if (topics.includes(topic)) this.changes.apply(topic, payload, id, true);
      }
      after = rows.at(-1)?.id ?? Infinity;
    }
  }

  async forgetChanges(firstNeeded: () => number | undefined, least = LEAST_FORGOTTEN): Promise<void> {
    const upTo = Math.min(this.lastRecord, (firstNeeded() ?? Infinity) - 1);
    if (!this.isLeader || upTo - this.forgottenUpTo < least) return;
    await run(
      this.readers,
      `insert into settings values ('replayAfter', '${upTo}') on conflict (name) do update set value = excluded.value;
      delete from servers where "seenAt" < now() - interval '${KEPT_FOR_ABSENT}';
      delete from changes where id < least(${upTo}, (select min("lastRecord") from servers))`,
    );
    await this.scratch.sweep();
    this.forgottenUpTo = upTo;
  }

  write<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    return this.inTurn(async () => {
      if (this.fault) throw this.fault;
      const client = await this.connectTo(this.writers);
      let isSound = true;
      try {
        return await this.transact(client, work);
      } catch (error) {
        isSound = await run(client, 'rollback').then(
          () => true,
          () => false,
        );
        throw error;
      } finally {
        this.writing = undefined;
        client.release(!isSound);
      }
    });
  }

  /** Other servers apply a record as soon as it is committed, so every commit waits for the disk. */
  rearrange<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    return this.write(work);
  }

  writeOrRemember<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    return this.write(work);
  }

  async hasTable(name: keyof Schema): Promise<boolean> {
    return (
      (await run(this.readers, 'select 1 where to_regclass(quote_ident($1)) is not null', [name])).rows
        .length > 0
    );
  }

  /** PostgreSQL's own vacuum sees to it. */
  async makeShrinkable(): Promise<void> {}

  async dropHistory(before: number): Promise<void> {
    const { rows } = await run<{ name: string }>(
      this.readers,
      "select inhrelid::regclass::text as name from pg_inherits where inhparent = 'blocks'::regclass",
    );
    for (const { name } of rows) {
      const end = (Number(name.split('_').at(-1)) + 1) * PARTITION_S;
      if (end > before) continue;
      await this.write(async ({ db }) => {
        const kept = sql`select 1 from carStates where keptFrom < ${end} and exists (select 1 from ${sql.table(name)} where car = carStates.car and stop >= keptFrom) limit 1`;
        if ((await kept.execute(db)).rows.length > 0) return;
        // Every write waits meanwhile, so it gives way to a long reader such as a backup, until the next round.
        await sql`set local lock_timeout = 500`.execute(db);
        await db.schema.dropTable(name).execute();
      });
    }
  }

  async describe(): ReturnType<Database['describe']> {
    const { rows } = await run<{ bytes: number }>(
      this.readers,
      'select pg_database_size(current_database()) as bytes',
    );
    return {
      bytes: rows[0]?.bytes ?? 0,
      lastBackup: Number(await readSetting(this, 'lastBackup')) || undefined,
    };
  }

  close(): Promise<void> {
    return this.inTurn(async () => {
      await this.cluster?.leave();
      this.outdated = databaseLost('it is closed');
      await Promise.all([this.readers.end(), this.writers.end()]);
    });
  }

  private connectTo(pool: pg.Pool): Promise<pg.PoolClient> {
    return pool.connect().catch((error: unknown) => Promise.reject(asRefusal(error)));
  }

  private async newestRecord(on: Queryable): Promise<number> {
    return (await run<{ id: number }>(on, 'select max(id) as id from changes')).rows[0]?.id ?? 0;
  }

  private keepUpSoon(): void {
    this.catchUp().catch(() => undefined);
  }

  private async applyOthers(): Promise<void> {
    while (!this.snapshot) {
      const last = this.lastRecord;
      // While a write of this process has its turn, the next record is its own.
      const { rows } = await run<StoredRecord>(this.readers, recordsAfter(last, this.writing && last));
      if (this.snapshot || !this.applyRecords(last, rows)) return;
    }
  }

  /** Says whether there may be more. */
  private applyRecords(last: number, rows: readonly StoredRecord[]): boolean {
    // Another read may have gone further meanwhile, and the record may have been forgotten since.
    if (rows[0]?.id !== last && last === this.lastRecord) {
      if (!this.outdated) queueMicrotask(() => this.changes.apply('memoryOutdated', null));
      throw (this.outdated ??= new ApiError(
        503,
        'EDatabaseLost',
        'The server has missed changes, and is loading them',
      ));
    }
    for (const { id, body } of rows)
      if (id === this.lastRecord + 1) this.apply(id, this.changes.fromBody(body), true);
    return rows.length === RECORDS_AT_ONCE;
  }

  private apply(record: number, changes: readonly Change[], isForeign: boolean): void {
    this.lastRecord = record;
    for (const [topic, payload] of changes) this.changes.apply(topic, payload, record, isForeign);
  }

  private async transact<Result>(
    client: pg.PoolClient,
    work: (tx: Transaction) => Promise<Result>,
  ): Promise<Result> {
    for (let opening = `begin; select pg_advisory_xact_lock(${LOCKS.write});`; ; opening = '') {
      const last = this.lastRecord;
      const results = [await run<StoredRecord>(client, opening + recordsAfter(last))].flat();
      if (!this.applyRecords(last, results.at(-1)?.rows ?? [])) break;
    }
    this.writing = client;
    const recorded: Change[] = [];
    const sent: Promise<unknown>[] = [];
    let failure: unknown;
    const send = (text: string, parameters?: readonly unknown[]): void =>
      void sent.push(run(client, text, parameters).catch((error: unknown) => (failure ??= error)));
    const result = await work({
      db: this.writer,
      record: (...change) => void recorded.push(change),
      send: async ({ sql: text, parameters }) => send(text, parameters),
      makeRoomForHistory: (stops) => stops.length > 0 && send('select add_partitions($1)', [stops]),
      // What follows a failed statement is refused with no word of the cause.
    }).catch((error: unknown) => Promise.reject(failure ?? error));
    const id = this.lastRecord + 1;
    if (recorded.length > 0) send('insert into changes values ($1, $2)', [id, this.changes.toBody(recorded)]);
    // The client may refuse a statement before sending it, and then the database would commit the others.
    await otherWork();
    if (failure) throw failure;
    // If the answer to this is lost, the record may be there all the same, and is then read as another server's would be.
    send(recorded.length > 0 ? `notify ${CHANNEL}, '${id}'; commit` : 'commit');
    await Promise.all(sent);
    if (failure) throw failure;
    if (recorded.length > 0 && id > this.lastRecord) this.apply(id, recorded, false);
    return result;
  }
}
