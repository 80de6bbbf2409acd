import { isRight } from 'fp-ts/Either';
import * as t from 'io-ts';
import type { StateValue } from '#domain/state/keys';
import { flag, id, isAbsent, list, readNumber, scalar, timestamp, Wrapper } from '../codecs';

function readValue(input: unknown): StateValue | undefined {
  if (isAbsent(input)) return 0;
  if (!t.UnknownRecord.is(input)) return undefined;
  return typeof input.s === 'string' ? input.s : readNumber(input.d ?? input.i);
}

function writeValue(value: StateValue): { d?: number; i?: number; s?: string } {
  if (typeof value === 'string') return { s: value };
  return Number.isInteger(value) ? { i: value } : { d: value };
}

const Value = scalar('stateValue', t.union([t.number, t.string]).is, readValue, writeValue);

const StateEntry = t.type({ key: id, value: Value, valid: flag, updateAt: timestamp });
export type StateEntry = t.TypeOf<typeof StateEntry>;

/** An entry whose value alone is unreadable, such as "NaN", is an invalid one: the value before it no longer holds. */
function readEntry(input: unknown): StateEntry[] {
  const whole = StateEntry.decode(input);
  if (isRight(whole)) return [whole.right];
  if (!t.UnknownRecord.is(input)) return [];
  const emptied = StateEntry.decode({ ...input, value: undefined, valid: false });
  return isRight(emptied) ? [emptied.right] : [];
}

const Entries = list(StateEntry);
/** One unreadable entry does not lose the rest of the point. */
const ReadableEntries = new Wrapper(
  'list',
  StateEntry,
  Entries.is,
  (input, context) =>
    Array.isArray(input) ? t.success(input.flatMap(readEntry)) : Entries.validate(input, context),
  Entries.encode,
);

export const Point = t.type({ car: t.type({ uuid: id }), state: ReadableEntries });
export type Point = t.TypeOf<typeof Point>;
