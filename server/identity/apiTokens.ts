import { randomUUID } from 'node:crypto';
import { MINUTE_S } from '#domain/constants';
import { type Database, isRefusedWrite, type Transaction } from '#server/platform/db/database';
import type { Schema } from '#server/platform/db/schema';
import { reportFault } from '#server/platform/problems';
import { nowSeconds } from '#server/platform/time';
import { hashOfSecret, randomId } from './signedText';

export type ApiToken = Schema['apiTokens'];

declare module '#server/platform/db/changes' {
  interface Topics {
    apiTokenSaved: ApiToken;
  }
}

/** So that a scanner of leaked secrets can know one. */
const PREFIX = 'skw_';

/** A token that is revoked ends as a session does, so that its sockets close. */
export class ApiTokens {
  private readonly byHash = new Map<string, ApiToken>();

  private constructor(private readonly database: Database) {}

  static async load(database: Database): Promise<ApiTokens> {
    const tokens = new ApiTokens(database);
    const { byHash } = tokens;
    for (const row of await database.read.selectFrom('apiTokens').selectAll().execute())
      byHash.set(row.hash, row);
    database.changes.on('apiTokenSaved', (row) => byHash.set(row.hash, { ...row }));
    database.changes.on('sessionsEnded', ({ ids }) => {
      for (const { hash, uuid } of byHash.values()) if (ids.includes(uuid)) byHash.delete(hash);
    });
    return tokens;
  }

  of(user: string): ApiToken[] {
    return [...this.byHash.values()].filter((token) => token.user === user);
  }

  /** Also one that has expired. */
  use(text: string): ApiToken | undefined {
    const token = text.startsWith(PREFIX) ? this.byHash.get(hashOfSecret(text)) : undefined;
    const lastUsed = nowSeconds();
    if (!token || token.expires <= lastUsed || lastUsed - token.lastUsed < MINUTE_S) return token;
    token.lastUsed = lastUsed;
    this.database
      .rearrange(({ db }) =>
        db.updateTable('apiTokens').set({ lastUsed }).where('uuid', '=', token.uuid).execute(),
      )
      .catch((error: unknown) => isRefusedWrite(error) || reportFault("Noting a token's use failed", error));
    return token;
  }

  async add(
    tx: Transaction,
    fields: Pick<ApiToken, 'user' | 'name' | 'isReadOnly' | 'expires'>,
  ): Promise<{ uuid: string; token: string }> {
    const token = PREFIX + randomId();
    const row = {
      ...fields,
      uuid: randomUUID(),
      hash: hashOfSecret(token),
      created: nowSeconds(),
      lastUsed: 0,
    };
    await tx.db.insertInto('apiTokens').values(row).execute();
    tx.record('apiTokenSaved', row);
    return { uuid: row.uuid, token };
  }

  removeAll(tx: Transaction, user: string): Promise<void> {
    return this.remove(tx, this.of(user));
  }

  async remove(tx: Transaction, tokens: readonly ApiToken[]): Promise<void> {
    const ids = tokens.map(({ uuid }) => uuid);
    for (const uuid of ids) await tx.db.deleteFrom('apiTokens').where('uuid', '=', uuid).execute();
    if (ids.length > 0) tx.record('sessionsEnded', { ids });
  }
}
