/** A message is put together each time that it is tried, from what its reader may see at that moment. */
import { carName } from '#domain/carName';
import { APP_NAME, DEFAULT_LANGUAGE, HOUR_S, LANGUAGES } from '#domain/constants';
import type { Position } from '#domain/geo/position';
import { oneLine } from '#domain/oneLine';
import { isOneOf } from '#domain/oneOf';
import { findingDescriber } from '#domain/rules/describe';
import { needsOf } from '#domain/rules/rule';
import { createFormat, type Words } from '#domain/wording/format';
import type { Principal } from '#server/identity/caller';
import { placeName } from '#server/places/placeName';
import { listOf } from '#server/platform/db/listOf';
import { wordsFor } from '#server/platform/words';
import { driverNamer } from '#server/telemetry/assignments';
import { conditionOf } from '#server/telemetry/episodes';
import { ownsArea } from '#server/places/ownership';
import type { StoredChannel } from './channelStore';
import type { MessageServices } from './services';

/** The `data` of a webhook. */
export interface News {
  uuidEvent: string;
  uuidRule: string;
  ruleName: string;
  kind: string;
  uuidCar: string;
  carName: string;
  driverName: string;
  date: number;
  value?: number;
  coordinates?: Position;
  place: string;
  /** What happened, in words. */
  text: string;
  isLate: boolean;
  url: string;
}

export interface Letter {
  subject: string;
  text: string;
}

/** A digest lists so many, and counts the rest. */
const MOST_IN_DIGEST = 20;

const languageOf = ({ fields: { language } }: StoredChannel) =>
  isOneOf(LANGUAGES, language) ? language : DEFAULT_LANGUAGE;
export const wordsOf = (channel: StoredChannel): Promise<Words> =>
  wordsFor(languageOf(channel), channel.fields.timeZone);

/** By event. One that the reader may not see is left out. */
export async function readNews(
  services: MessageServices,
  channel: StoredChannel,
  reader: Principal,
  events: readonly number[],
): Promise<Map<number, News>> {
  const { database, cars, publicUrl } = services;
  const describe = findingDescriber(await wordsOf(channel));
  const rows = await database.read
    .selectFrom('events')
    .innerJoin('episodes', 'episodes.event', 'events.id')
    .select([
      'events.id',
      'events.car',
      'date',
      'events.latitude',
      'events.longitude',
      'areaName',
      'areaOwner',
      'result',
    ])
    .select(['rule', 'peak', 'isLate', 'condition'])
    .where('events.id', 'in', listOf(events))
    .orderBy('date')
    .execute();
  const driverAt = await driverNamer(database, reader, rows);
  const found = new Map<number, News>();
  for (const { id, date, latitude, longitude, areaName, ...row } of rows) {
    const [car, condition] = [cars.withId(row.car), conditionOf(row)];
    if (
      !car ||
      !ownsArea(reader, row.areaOwner) ||
      !needsOf(condition).every((action) => reader.may(action, car))
    )
      continue;
    const coordinates =
      latitude !== null && longitude !== null && reader.may('seePosition', car)
        ? { latitude, longitude }
        : undefined;
    const waits = rows.length === 1 && channel.fields.kind !== 'WEBHOOK';
    const peak = row.peak ?? undefined;
    found.set(id, {
      uuidEvent: String(id),
      uuidRule: row.rule,
      ruleName: condition.name,
      kind: condition.kind,
      uuidCar: car.uuid,
      carName: carName({ ...car.fields, uuid: car.uuid }),
      driverName: driverAt(car.id, date),
      date,
      value: peak,
      coordinates,
      place:
        coordinates && found.size < MOST_IN_DIGEST
          ? await placeName(services, reader, coordinates, languageOf(channel), waits)
          : '',
      text: describe({ ...condition, peak, areaName, note: row.result }),
      isLate: row.isLate === 1,
      url: `${publicUrl}/events?car=${car.uuid}&period=${date - HOUR_S}-${date + HOUR_S}&event=${id}`,
    });
  }
  return found;
}

/** With no news it is a test. It has at most `longest` characters. */
export async function letterOf(
  { publicUrl }: MessageServices,
  channel: StoredChannel,
  news: readonly News[],
  longest: number,
): Promise<Letter> {
  const words = await wordsOf(channel);
  const say = (id: string, values?: Record<string, string | number>): string =>
    words.formatMessage({ id }, values);
  const timeOf = ({ date }: News): string =>
    `${createFormat(words).dateTime(date, 'second')} (${channel.fields.timeZone})`;
  const headOf = (one: News): string =>
    oneLine(`${one.carName}${one.driverName && ` (${one.driverName})`}: ${one.text}`);
  const [first] = news;
  if (!first)
    return {
      subject: say('message.test.subject', { app: APP_NAME }),
      text: say('message.test', { name: channel.fields.name }),
    };
  if (news.length === 1) {
    const lines = [
      headOf(first),
      timeOf(first),
      oneLine(first.place),
      say('message.rule', { name: first.ruleName }),
      first.isLate && say('message.late'),
    ];
    const body = lines
      .filter(Boolean)
      .join('\n')
      .slice(0, longest - first.url.length - 1);
    return { subject: headOf(first), text: `${body}\n${first.url}` };
  }

  const subject = say('message.digest', { count: news.length });
  const stop = (news.at(-1)?.date ?? first.date) + 1;
  const url = `${publicUrl}/events?period=${Math.max(first.date, stop - 30 * 24 * HOUR_S)}-${stop}`;
  const items = news
    .slice(0, MOST_IN_DIGEST)
    .map((one) =>
      [headOf(one), timeOf(one), oneLine(one.place), one.isLate && say('message.late')]
        .filter(Boolean)
        .join('\n'),
    );
  const textOf = (): string =>
    [
      subject,
      ...items,
      items.length < news.length && say('message.more', { count: news.length - items.length }),
      url,
    ]
      .filter(Boolean)
      .join('\n\n');
  while (textOf().length > longest && items.length > 0) items.pop();
  return { subject, text: textOf() };
}
