import {
  CHANNEL_KINDS,
  type ChannelFields,
  createChannel,
  deleteChannel,
  type Delivery,
  listChannels,
  listDeliveries,
  testChannel,
  updateChannel,
} from '#api/endpoints/channels';
import { CHANNEL_LIMITS } from '#domain/accessLimits';
import { DEFAULT_LANGUAGE, LANGUAGES } from '#domain/constants';
import { isEmail } from '#domain/identifiers';
import { isOneOf } from '#domain/oneOf';
import { fullName } from '#domain/personName';
import { isTimeZone } from '#domain/rules/schedule';
import { logAction, logOutcome } from '#server/identity/actionLog';
import { type Context, handle, type Route } from '#server/identity/handle';
import { hashOfSecret } from '#server/identity/signedText';
import type { Transaction } from '#server/platform/db/database';
import { ApiError, conflict, invalid } from '#server/platform/errors';
import { readName } from '#server/platform/http/fields';
import { readPaging, toPage } from '#server/platform/http/paging';
import { conditionOf } from '#server/telemetry/episodes';
import { areColleagues, noSuchChannel, type StoredChannel } from './channelStore';
import type { MessageRow } from './outbox';
import type { RuleServices } from './services';
import { newLinkCode } from './telegram';
import { newWebhookSecret } from './webhook';

type Given = Context<RuleServices>;

function ownChannel({ channels, caller }: Given, uuid: string): StoredChannel {
  const channel = channels.get(uuid);
  if (channel?.owner !== caller.user.uuid) throw noSuchChannel();
  return channel;
}

const kindsOf = ({ outbox }: Given): string[] =>
  CHANNEL_KINDS.filter((kind) => kind === 'WEBHOOK' || (kind === 'MAIL' ? outbox.mail : outbox.bot));

/** Where it leads is judged at each connection, since a name may come to mean another address. */
function readUrl(text: string): string {
  const url = text.length <= CHANNEL_LIMITS.urlLength && URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol)) return url.href;
  throw invalid('EChannelUrl', '"url" must be an address that starts with https:// or http://');
}

function checked({ caller, channels }: Given, given: ChannelFields, uuid?: string): ChannelFields {
  const { kind } = given;
  const [language, timeZone] = [given.language || DEFAULT_LANGUAGE, given.timeZone || 'UTC'];
  const typed = kind === 'MAIL' ? given.email.trim().toLowerCase() : '';
  const email = typed === caller.user.email ? '' : typed;
  // Either takes what its owner may see to somebody else.
  if (kind === 'WEBHOOK' || email) caller.need('administerGroup');
  if (email && !isEmail(email)) throw invalid('EEmail', '"email" is not an e-mail address');
  if (!isOneOf(LANGUAGES, language) || !isTimeZone(timeZone))
    throw invalid(
      'EInvalidArgument',
      '"language" must be ru or en, and "timeZone" a name such as Europe/Moscow',
    );
  const name = readName(given.name, CHANNEL_LIMITS.nameLength);
  const others = channels.all().filter((other) => other.owner === caller.user.uuid && other.uuid !== uuid);
  if (others.some(({ fields }) => fields.name === name))
    throw conflict('EChannelNameTaken', 'You have a channel of this name');
  if (others.length >= CHANNEL_LIMITS.perUser)
    throw invalid('ETooMany', `A user may have ${CHANNEL_LIMITS.perUser} channels`);
  return { kind, name, email, language, timeZone, url: kind === 'WEBHOOK' ? readUrl(given.url.trim()) : '' };
}

/** Of a webhook's address only the host, since the rest may be a secret. */
function log(
  tx: Transaction,
  { caller }: Given,
  action: 'INSERT' | 'UPDATE' | 'DELETE' | 'SEND_NOTIFICATION',
  { kind, name, url, email }: ChannelFields,
): Promise<number> {
  const to = url ? new URL(url).host : email;
  return logAction(tx, {
    action,
    user: caller.user.uuid,
    details: { object: 'channel', name, type: kind, ...(to && { to }) },
  });
}

function deliveries({ database }: Given, channel: StoredChannel) {
  return database.read
    .selectFrom('messages')
    .leftJoin('episodes', 'episodes.event', 'messages.event')
    .selectAll('messages')
    .select('condition')
    .where('channel', '=', channel.uuid);
}

function toDelivery({
  id,
  created,
  state,
  attempts,
  dueAt,
  isInDigest,
  cause,
  detail,
  condition,
}: MessageRow & { condition: string | null }): Delivery {
  const ruleName = condition ? conditionOf({ condition }).name : '';
  return {
    uuid: String(id),
    created,
    ruleName,
    state,
    attempts,
    nextAttempt: dueAt ?? undefined,
    isInDigest: isInDigest === 1,
    cause,
    detail,
  };
}

export const channelRoutes: Route<RuleServices>[] = [
  handle(listChannels, async (_args, context) => {
    const { channels, users, outbox, caller } = context;
    const array = channels.all().flatMap(({ uuid, owner, fields, chat }) => {
      const user = users.get(owner);
      if (!user || !areColleagues(caller.user, user)) return [];
      const hidden = owner !== caller.user.uuid && { url: '', email: '' };
      return {
        ...fields,
        ...hidden,
        uuid,
        uuidOwner: owner,
        ownerName: fullName(user),
        isLinked: fields.kind !== 'TELEGRAM' || chat !== '',
      };
    });
    const bot = array.some(({ isLinked }) => !isLinked) ? outbox.bot : undefined;
    return { array, kindArray: kindsOf(context), botName: (await bot?.readName()) ?? '' };
  }),

  handle(createChannel, (args, context) =>
    context.database.write(async (tx) => {
      const fields = checked(context, args);
      if (!kindsOf(context).includes(fields.kind))
        throw new ApiError(
          409,
          'EChannelNotSetUp',
          `The server has no ${fields.kind === 'MAIL' ? '--smtp' : '--telegram-token'}`,
        );
      const secret = { MAIL: () => '', TELEGRAM: newLinkCode, WEBHOOK: newWebhookSecret }[fields.kind]();
      const kept = fields.kind === 'TELEGRAM' ? hashOfSecret(secret) : secret;
      await log(tx, context, 'INSERT', fields);
      return {
        uuid: await context.channels.add(tx, { owner: context.caller.user.uuid, fields, secret: kept }),
        secret,
      };
    }),
  ),

  handle(updateChannel, (args, context) =>
    context.database.write(async (tx) => {
      const channel = ownChannel(context, args.uuid);
      const fields = checked(context, { ...args, kind: channel.fields.kind }, channel.uuid);
      await context.channels.replace(tx, { ...channel, fields });
      await log(tx, context, 'UPDATE', fields);
      return {};
    }),
  ),

  handle(deleteChannel, ({ uuid }, context) =>
    context.database.write(async (tx) => {
      const channel = ownChannel(context, uuid);
      await context.channels.remove(tx, channel);
      await log(tx, context, 'DELETE', channel.fields);
      return {};
    }),
  ),

  handle(testChannel, async ({ uuid }, context) => {
    const channel = ownChannel(context, uuid);
    await context.limits.count('channelTestsByUser', channel.owner);
    let record = 0;
    const id = await context.outbox.test(
      channel,
      async (tx) => (record = await log(tx, context, 'SEND_NOTIFICATION', channel.fields)),
    );
    const delivery = toDelivery(
      await deliveries(context, channel).where('messages.id', '=', id).executeTakeFirstOrThrow(noSuchChannel),
    );
    await context.database.write((tx) =>
      logOutcome(tx, record, delivery.state === 'SENT' ? 'sent' : 'failed'),
    );
    return delivery;
  }),

  handle(listDeliveries, async ({ uuid, c }, context) => {
    const paging = readPaging(c);
    const [before = Number.MAX_SAFE_INTEGER] = paging.after;
    const rows = deliveries(context, ownChannel(context, uuid)).where('messages.id', '<', before);
    return toPage(
      await rows
        .orderBy('messages.id', 'desc')
        .limit(paging.limit + 1)
        .execute(),
      paging,
      ({ id }) => [id],
      toDelivery,
    );
  }),
];
