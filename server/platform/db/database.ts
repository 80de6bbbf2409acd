import type { CompiledQuery, Kysely } from 'kysely';
import { ApiError } from '../errors';
import { codeOf, messageOf } from '../problems';
import type { Changes, Topic, Topics } from './changes';
import type { Schema } from './schema';
import type { Scratch } from './scratch';
import type { Secrets } from './secrets';

export interface Transaction {
  db: Kysely<Schema>;
  /** Stores the change with the transaction. Once that is committed, it is applied in every process. */
  record<Name extends Topic>(topic: Name, payload: Topics[Name]): void;
  /** For a statement whose result is not needed. PostgreSQL gets on with it while the work goes on, and its failure fails the commit. */
  send: (query: CompiledQuery) => Promise<unknown>;
  /** Where history is partitioned, this comes before blocks that end at these times are added. */
  makeRoomForHistory?(stops: readonly number[]): void;
}

/** A write that the disk did not take. Nothing of it is stored, and the same write may succeed later. */
export class DiskError extends ApiError {
  constructor(cause: unknown) {
    super(503, 'EDiskFull', `The server's disk is full or takes no writes (${messageOf(cause)})`);
  }
}

export const isDiskFault = (error: unknown): boolean =>
  /^(SQLITE_(FULL|IOERR)|ENOSPC|EDQUOT|EFBIG)/.test(codeOf(error) ?? '');

/** The write cannot be made now, though nothing is wrong with it. */
export const isRefusedWrite = (error: unknown): boolean => error instanceof ApiError && error.status === 503;

declare module './changes' {
  interface Topics {
    /** Not stored. This process has lost a shared database, and the others take it for gone. */
    databaseLost: null;
    /** Not stored. Records that this process has not applied are gone, so its memory has to be loaded anew. */
    memoryOutdated: null;
  }
}

export interface Server {
  /** It changes when the server has lost the database and is back. */
  id: number;
  name: string;
  startedAt: number;
  isLeader: boolean;
}

/** The servers that share one database. */
export interface Cluster {
  readonly id: number;
  /** `Date.now()` of when a server last came or went. */
  readonly changedAt: number;
  /** Those that hold their connection to the database now. */
  servers(): Promise<Server[]>;
}

/** Writes take turns, over all processes, and each begins by applying the records of those before it. */
export interface Database {
  /** Read-only, and sees only what is committed. */
  readonly read: Kysely<Schema>;
  readonly changes: Changes;
  readonly secrets: Secrets;
  readonly scratch: Scratch;
  /** Present if other servers may use the database too. */
  readonly cluster?: Cluster;
  /** How many times SQLite's worth of bulk work a transaction takes. One that waits for answers is spread over several turns. */
  readonly stepScale: number;
  /** One server at a time does the work that must be done once. */
  readonly isLeader: boolean;
  /** Set by a write that the disk refused, and cleared by whoever finds that it has room again. */
  diskError: DiskError | undefined;
  /** Why the server is not fit for work, if it is not. */
  readonly fault: ApiError | undefined;
  /** The last write was refused, so work that a read can do without is better not tried. */
  readonly refusesWrites: boolean;

  /** Resolves when all that other processes had recorded before the call is applied. */
  catchUp(): Promise<void>;
  /** Like `catchUp`, for a hot path that cannot wait. It does what it can. */
  keepUp(): void;
  /** For filling memory. All reads of `work` see one moment, and the records after it are applied later. It must not write. */
  load<Result>(work: () => Promise<Result>): Promise<Result>;
  /** Applies these topics of the records from before `load`, for what is kept in records alone. */
  replay(topics: readonly Topic[]): Promise<void>;
  /** Deletes the records that every server has applied, before the first that is still needed. It waits for `least` of them. */
  forgetChanges(firstNeeded: () => number | undefined, least?: number): Promise<void>;

  /**
   * One transaction, on disk and applied when the promise resolves. Transactions take turns, so `work` must not
   * wait for the network, a device or another `write`.
   */
  write<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result>;
  /** As `write`, but it need not wait for the disk. For work that is simply done again if a power cut undoes it. */
  rearrange<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result>;
  /** For signing in and out, which SQLite's full disk must not prevent: the changes hold at once, and are stored later. */
  writeOrRemember<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result>;

  hasTable(name: keyof Schema): Promise<boolean>;
  /** Rewrites a file that keeps the space of what is deleted as one that gives it back. `isForced` also wipes what was deleted. */
  makeShrinkable(isForced?: boolean): Promise<void>;
  /** Where history is partitioned: drops the partitions that hold only what is cut off and from before the time. */
  dropHistory?(before: number): Promise<void>;
  /** Its size in bytes, and when `backup` last copied it. */
  describe(): Promise<{ bytes: number; lastBackup: number | undefined }>;
  close(): Promise<void>;
}

/** For news that nobody needs after a restart. It is stored only so that other servers hear of it. */
export async function tellServers<Name extends Topic>(
  database: Database,
  topic: Name,
  payload: Topics[Name],
): Promise<void> {
  if (database.cluster) await database.rearrange(async (tx) => tx.record(topic, payload));
  else database.changes.apply(topic, payload);
}

export const isOnlyServer = async ({ cluster }: Database): Promise<boolean> =>
  !cluster || (await cluster.servers()).length <= 1;
