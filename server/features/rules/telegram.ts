/** A Telegram bot: it sends plain text, and reads its own messages only while some chat is to be linked. */
import { randomBytes } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { isRight } from 'fp-ts/Either';
import * as t from 'io-ts';
import { flag, list, nested, number, text } from '#api/codecs';
import { MINUTE_S } from '#domain/constants';
import { logAction } from '#server/identity/actionLog';
import { hashOfSecret } from '#server/identity/signedText';
import { nowSeconds } from '#server/platform/time';
import type { StoredChannel } from './channelStore';
import { wordsOf } from './messageContent';
import { networkFailure, SEND_TIMEOUT_MS, SendFailure } from './sendFailure';
import type { MessageServices } from './services';

export const TELEGRAM_TEXT_LENGTH = 4096;
const CODE_LIFETIME_S = 15 * MINUTE_S;
/** A bot may send 30 messages a second in all. */
const GAP_MS = 40;
/** A list of channels waits for it. */
const NAME_TIMEOUT_MS = 3000;
const LONG_POLL_S = 5;
/** After a failed poll, unless Telegram names a time. */
const REST_S = 5;

const Reply = t.type({
  ok: flag,
  result: t.unknown,
  description: text,
  parameters: nested(t.type({ retry_after: number })),
});
const Updates = list(
  t.type({ update_id: number, message: nested(t.type({ text, chat: nested(t.type({ id: text })) })) }),
);

export const newLinkCode = (): string => randomBytes(8).toString('hex');

export class TelegramBot {
  private name = '';
  private freeAt = 0;
  private offset = 0;

  constructor(
    private readonly token: string,
    private readonly base = 'https://api.telegram.org',
  ) {}

  async send(chat: string, message: string): Promise<void> {
    const waitMs = Math.max(0, this.freeAt - performance.now());
    this.freeAt = performance.now() + waitMs + GAP_MS;
    await pause(waitMs);
    // With no `parse_mode`, users' text stays text.
    await this.call('sendMessage', {
      chat_id: chat,
      text: message,
      link_preview_options: { is_disabled: true },
    });
  }

  /** Empty if Telegram does not say. */
  async readName(): Promise<string> {
    const me = this.name
      ? undefined
      : await this.call('getMe', {}, AbortSignal.timeout(NAME_TIMEOUT_MS)).catch(() => undefined);
    if (t.UnknownRecord.is(me) && typeof me.username === 'string') this.name = me.username;
    return this.name;
  }

  /** One round of waiting for codes. */
  async link(services: MessageServices, signal: AbortSignal): Promise<void> {
    const { database, channels } = services;
    const waiting = (): StoredChannel[] =>
      channels
        .all()
        .filter(
          ({ fields, chat, created }) =>
            fields.kind === 'TELEGRAM' && !chat && nowSeconds() - created < CODE_LIFETIME_S,
        );
    if (waiting().length === 0) return;
    const query = { offset: this.offset, timeout: LONG_POLL_S, allowed_updates: ['message'] };
    const updates = Updates.decode(
      await this.call('getUpdates', query, signal).catch(async (error: unknown) => {
        const waitS = (error instanceof SendFailure && error.advice.waitS) || REST_S;
        await pause(Math.min(waitS, CODE_LIFETIME_S) * 1000, undefined, { signal }).catch(() => undefined);
        throw error;
      }),
    );
    for (const { update_id: id, message } of isRight(updates) ? updates.right : []) {
      const hash = hashOfSecret(/\b[\da-f]{16}\b/i.exec(message.text)?.[0].toLowerCase() ?? '');
      const linked = await database.write(async (tx) => {
        const channel = waiting().find(({ secret }) => secret === hash);
        if (!channel || !message.chat.id) return undefined;
        await channels.replace(tx, { ...channel, secret: '', chat: message.chat.id });
        await logAction(tx, {
          action: 'UPDATE',
          user: channel.owner,
          details: { object: 'channel', name: channel.fields.name, to: message.chat.id },
        });
        return channel;
      });
      this.offset = id + 1;
      if (linked)
        await this.send(
          message.chat.id,
          (await wordsOf(linked)).formatMessage({ id: 'message.linked' }, { name: linked.fields.name }),
        );
    }
  }

  private async call(method: string, body: object, stopping?: AbortSignal): Promise<unknown> {
    const timeout = AbortSignal.timeout(SEND_TIMEOUT_MS);
    const response = await fetch(`${this.base}/bot${this.token}/${method}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
      redirect: 'error',
      signal: stopping ? AbortSignal.any([stopping, timeout]) : timeout,
    }).catch((error: unknown) => (stopping?.aborted ? undefined : Promise.reject(networkFailure(error))));
    if (!response) return undefined;
    const { status } = response;
    const reply = Reply.decode(await response.json().catch(() => undefined));
    if (!isRight(reply)) throw new SendFailure('status', String(status));
    const { ok, result, description, parameters } = reply.right;
    if (ok) return result;
    if (status === 429) throw new SendFailure('tooMany', description, { waitS: parameters.retry_after });
    const isFinal = status === 400 || status === 403;
    throw new SendFailure(isFinal ? 'refused' : 'status', `${status} ${description}`, { isFinal });
  }
}
