import { alarmText } from '#domain/wording/alarmText';
import { createIntl } from 'react-intl';
import { expect, test } from 'vitest';
import { createFormat } from '#domain/wording/format';
import enMessages from '../../../locales/en.json';
import ruMessages from '../../../locales/ru.json';

const timeZone = 'Europe/Moscow';
test.each([
  ['hardBraking', 'Резкое торможение'],
  ['SOS', 'SOS'],
  ['{wheelOff}', '{wheelOff}'],
  ['constructor', 'constructor'],
  ['__proto__', '__proto__'],
  ['', ''],
])('the alarm "%s" reads "%s"', (sent, text) => {
  expect(alarmText(createIntl({ locale: 'ru', messages: ruMessages }), sent)).toBe(text);
});

const ru = createFormat(createIntl({ locale: 'ru', messages: ruMessages, timeZone }));
const en = createFormat(createIntl({ locale: 'en', messages: enMessages, timeZone }));

test('writes numbers and units in the language', () => {
  expect(ru.quantity(43, 'km', 1)).toBe('43,0 км');
  expect(en.quantity(12_345.678, 'km')).toBe('12,345.68 km');
  expect(en.quantity(80, 'percent')).toBe('80%');
  expect(en.quantity(-0.04, 'celsius', 1)).toBe('0.0 °C');
  expect([0, 1023, 1536, 16 * 1024 ** 2].map(en.bytes)).toEqual(['0 B', '1,023 B', '1.5 KB', '16 MB']);
});

test('shows moments on a 24-hour clock in both languages', () => {
  const afterMidnight = Date.UTC(2026, 2, 4, 21, 5, 9) / 1000;
  expect(ru.dateTime(afterMidnight)).toBe('05.03.2026, 00:05');
  expect(en.date(afterMidnight)).toBe('Mar 5, 2026');
  expect(en.time(afterMidnight, 'second')).toBe('00:05:09');
  expect(en.time(afterMidnight - 3600)).toBe('23:05');
});

test('splits a duration into days, hours and minutes', () => {
  expect([0, 59.9, 60, 3600, 90_061].map(en.duration)).toEqual([
    '0 s',
    '59 s',
    '1 min',
    '1 h',
    '1 d 1 h 1 min',
  ]);
});

test('gives an age in its largest unit, and never a negative one', () => {
  expect([3, -20, 3700].map(ru.age)).toEqual(['3 с назад', '0 с назад', '1 ч назад']);
  expect(en.age(40 * 86_400 + 5000)).toBe('40 d ago');
});
