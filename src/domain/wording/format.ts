import type { IntlShape } from '@formatjs/intl';
import type ru from '../../../locales/ru.json';
import { DAY_S, HOUR_S, MINUTE_S } from '../constants';

type UnitOf<Id> = Id extends `unit.${infer Name}` ? Name : never;
export type Unit = UnitOf<keyof typeof ru>;

/** What the console's and the server's translators have in common. */
export type Words = Pick<IntlShape, 'locale' | 'formatDate' | 'formatTime'> & {
  formatMessage: (message: { id: string }, values?: Record<string, string | number>) => string;
};
type Precision = 'minute' | 'second';

/** Moments are Unix seconds, shown in the reader's time zone on a 24-hour clock. */
export type Format = {
  /** With `digits`, exactly that many decimals; without, up to two. */
  number: (value: number, digits?: number) => string;
  quantity: (value: number, unit: Unit, digits?: number) => string;
  date: (moment: number) => string;
  time: (moment: number, precision?: Precision) => string;
  dateTime: (moment: number, precision?: Precision) => string;
  duration: (seconds: number) => string;
  age: (elapsedSeconds: number) => string;
  bytes: (count: number) => string;
};

const BYTE_UNITS = ['B', 'kB', 'MB', 'GB'] as const;

export function gapBefore(unit: Unit): string {
  return unit === 'percent' || unit === 'degree' ? '' : ' ';
}

function splitDuration(seconds: number): [number, Unit][] {
  const total = Math.max(0, Math.floor(seconds));
  if (total < MINUTE_S) return [[total, 's']];
  const parts: [number, Unit][] = [
    [Math.floor(total / DAY_S), 'd'],
    [Math.floor((total % DAY_S) / HOUR_S), 'h'],
    [Math.floor((total % HOUR_S) / MINUTE_S), 'min'],
  ];
  return parts.filter(([amount]) => amount > 0);
}

function clock(precision: Precision = 'minute'): Intl.DateTimeFormatOptions {
  const second = precision === 'second' ? '2-digit' : undefined;
  return { hour: '2-digit', minute: '2-digit', second, hourCycle: 'h23' };
}

function memoized<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => {
    const value = made.get(key) ?? make(key);
    made.set(key, value);
    return value;
  };
}

export function createFormat(intl: Words): Format {
  // English readers disagree on whether the day or the month comes first, so their month is a word.
  const calendar: Intl.DateTimeFormatOptions =
    intl.locale === 'en'
      ? { day: 'numeric', month: 'short', year: 'numeric' }
      : { day: '2-digit', month: '2-digit', year: 'numeric' };

  // The library finds its own formatters by their options as JSON, which is slow for every cell of a table.
  const numbers = memoized(
    (digits: number | undefined) =>
      new Intl.NumberFormat(intl.locale, {
        minimumFractionDigits: digits ?? 0,
        maximumFractionDigits: digits ?? 2,
        signDisplay: 'negative',
      }),
  );
  const units = memoized((unit: Unit) => gapBefore(unit) + intl.formatMessage({ id: `unit.${unit}` }));
  const ago = memoized((time: string) => intl.formatMessage({ id: 'kit.ago' }, { time }));

  const number: Format['number'] = (value, digits) => numbers(digits).format(value);
  const quantity: Format['quantity'] = (value, unit, digits) => number(value, digits) + units(unit);
  const spell = (parts: [number, Unit][]) => parts.map(([amount, unit]) => quantity(amount, unit)).join(' ');

  return {
    number,
    quantity,
    date: (moment) => intl.formatDate(moment * 1000, calendar),
    time: (moment, precision) => intl.formatTime(moment * 1000, clock(precision)),
    dateTime: (moment, precision) => intl.formatDate(moment * 1000, { ...calendar, ...clock(precision) }),
    duration: (seconds) => spell(splitDuration(seconds)),
    age: (elapsed) => ago(spell(splitDuration(elapsed).slice(0, 1))),
    bytes: (count) => {
      const power = Math.max(
        0,
        BYTE_UNITS.findLastIndex((_, index) => count >= 1024 ** index),
      );
      return quantity(Math.round((count / 1024 ** power) * 10) / 10, BYTE_UNITS[power] ?? 'B');
    },
  };
}
