import { CODE_SETS } from '../state/codes';
import { decodeValue, readingOf } from '../state/decode';
import { isStateKey, type StateGroup, type StateValue } from '../state/keys';
import type { Problem } from '../state/problems';
import { alarmText } from './alarmText';
import { createFormat, type Words } from './format';

/** State keys and their values in the user's language. Unknown keys and codes show raw. */
export interface StateText {
  name: (key: string) => string;
  group: (group: StateGroup | 'other') => string;
  unit: (key: string) => string | undefined;
  /** Decoded, rounded and with its unit. Undefined for an absent, invalid or impossible value. */
  value: (key: string, value: StateValue | undefined) => string | undefined;
  /** The codes of a coded key in rising order, each with its word. Empty for any other key. */
  codes: (key: string) => { code: number; word: string }[];
  /** One line, such as "Oil status: Low". */
  problem: (problem: Problem) => string;
}

export function createStateText(intl: Words): StateText {
  const format = createFormat(intl);
  const say = (id: string): string => intl.formatMessage({ id });
  const name: StateText['name'] = (key) => (isStateKey(key) ? say(`state.key.${key}`) : key);

  const value: StateText['value'] = (key, raw) => {
    const decoded = decodeValue(key, raw);
    if (decoded.kind === 'empty') return undefined;
    if (decoded.kind === 'raw') return key === 'alarm_kind' ? alarmText(intl, decoded.text) : decoded.text;
    if (decoded.kind === 'code') return say(`code.${decoded.codes}.${decoded.word}`);
    if (decoded.kind === 'duration') return format.duration(decoded.seconds);
    if (decoded.kind === 'time') return format.dateTime(decoded.at);
    const { value: amount, unit, digits } = decoded;
    return unit ? format.quantity(amount, unit, digits) : format.number(amount, digits);
  };

  return {
    name,
    value,
    group: (group) => say(`state.group.${group}`),
    unit(key) {
      const reading = readingOf(key);
      return reading?.kind === 'number' && reading.unit ? say(`unit.${reading.unit}`) : undefined;
    },
    codes(key) {
      const reading = readingOf(key);
      if (reading?.kind !== 'code') return [];
      return Object.keys(CODE_SETS[reading.codes]).map((code) => ({
        code: Number(code),
        word: value(key, code) ?? code,
      }));
    },
    problem(problem) {
      const isAmount = readingOf(problem.key)?.kind === 'number';
      const subject = isAmount ? say(`state.low.${problem.key}`) : name(problem.key);
      return `${subject}: ${value(problem.key, problem.value)}`;
    },
  };
}
