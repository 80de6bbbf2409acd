import * as t from 'io-ts';
import type { StateValue } from '#domain/state/keys';
import { flag, id, isAbsent, list, readNumber, scalar, timestamp } from '../codecs';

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

export const Point = t.type({ car: t.type({ uuid: id }), state: list(StateEntry) });
export type Point = t.TypeOf<typeof Point>;
