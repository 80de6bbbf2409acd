import * as t from 'io-ts';
import type { JournalEvent } from '#streams/journal';
import type { Checkpoint } from '../replay';
import { delayOf } from './chart';

const UUID = /([\da-f]{4})[\da-f]{4}(-[\da-f]{4}){3}-[\da-f]{12}/gi;

function textAt(value: unknown, ...path: string[]): string {
  const found = path.reduce((outer, name) => (t.UnknownRecord.is(outer) ? outer[name] : undefined), value);
  return typeof found === 'string' ? found : '';
}

/** What tells an actor from the others of its machine: its request, its command and car, its form. */
export function actorName(id: string, state: Checkpoint | undefined): string {
  const field = (name: string): string => textAt(state?.context, name);
  const name =
    (field('key') && `GET ${field('key')}`) ||
    field('operation') ||
    [field('command'), field('carName')].filter(Boolean).join(' · ') ||
    field('name');
  return name.replace(UUID, '$1…') || id;
}

export function eventName({ type }: JournalEvent): string {
  const delay = delayOf(type);
  return delay ? `after ${delay}` : type;
}

/** The one field of an event that is worth a place in a row. */
export function eventDetail(event: JournalEvent): string {
  const paths = [['failure', 'code'], ['result', 'code'], ['code'], ['reply', 'status'], ['field']];
  return paths.map((path) => textAt(event, ...path)).find(Boolean) ?? '';
}

export function isFailure({ type, wasClean, failure }: JournalEvent): boolean {
  const isTimeout = delayOf(type)?.endsWith('Timeout');
  return isTimeout || failure !== undefined || wasClean === false || /FAILED|REFUSED|SILENT/.test(type);
}
