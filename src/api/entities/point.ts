import * as t from 'io-ts';
import type { StateValue } from '#domain/state/keys';
import {
  flag,
  id,
  isAbsent,
  list,
  readFlag,
  readNumber,
  readText,
  readTime,
  scalar,
  timestamp,
  Wrapper,
} from '../codecs';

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

/**
 * Reads as `StateEntry` does, but by hand: a large fleet brings millions of entries. One whose value alone is
 * unreadable, such as "NaN", is an invalid one: the value before it no longer holds.
 */
function readEntry(input: unknown): StateEntry | undefined {
  if (!t.UnknownRecord.is(input)) return undefined;
  const key = readText(input.key);
  const updateAt = readTime(input.updateAt);
  if (!key || updateAt === undefined) return undefined;
  const value = readValue(input.value);
  const valid = readFlag(input.valid);
  if (value === undefined || valid === undefined) return { key, value: 0, valid: false, updateAt };
  return { key, value, valid, updateAt };
}

const Entries = list(StateEntry);
/** One unreadable entry does not lose the rest of the point. */
const ReadableEntries = new Wrapper(
  'list',
  StateEntry,
  Entries.is,
  (input, context) =>
    Array.isArray(input)
      ? t.success(input.map(readEntry).filter((entry) => entry !== undefined))
      : Entries.validate(input, context),
  (entries) =>
    entries.map(({ key, value, valid, updateAt }) => ({
      key,
      value: writeValue(value),
      valid,
      updateAt: timestamp.encode(updateAt),
    })),
);

export const Point = t.type({ car: t.type({ uuid: id }), state: ReadableEntries });
export type Point = t.TypeOf<typeof Point>;
