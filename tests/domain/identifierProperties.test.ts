import fc from 'fast-check';
import { expect, test } from 'vitest';
import { foldForSearch } from '#domain/carSearch';
import { cleanPhone, hasLuhnDigit, isPhone, toLatinUpperCase, withoutSeparators } from '#domain/identifiers';

const SEEDED = { seed: 2026, numRuns: 300 };

const textOf = (alphabet: string, length?: number) =>
  fc.string({ unit: fc.constantFrom(...Array.from(alphabet)), minLength: length, maxLength: length });
const digits = (length: number) => textOf('0123456789', length);

/** As people and word processors group digits. */
const gaps = fc.array(fc.constantFrom('', '', ' ', '-', '\u00A0', '\u2011', '–', '\t'), { minLength: 1 });
const spread = (text: string, between: string[]) =>
  Array.from(text, (sign, index) => sign + between[index % between.length]).join('');

test.each([cleanPhone, toLatinUpperCase, withoutSeparators])(
  '%o changes nothing the second time',
  (clean) => {
    const texts = fc.oneof(
      fc.string({ unit: 'binary' }),
      textOf('0189+ ()-.аАёЁвВxX'),
      digits(10),
      digits(11),
    );
    fc.assert(
      fc.property(texts, (text) => {
        expect(clean(clean(text))).toBe(clean(text));
      }),
      SEEDED,
    );
  },
);

test('a Russian number has one spelling, however it was typed', () => {
  const property = fc.property(
    digits(10),
    fc.constantFrom('', '7', '8', '+7'),
    gaps,
    (number, prefix, between) => {
      const typed = ` ${prefix}(${number.slice(0, 3)})${spread(number.slice(3), between)}`;
      expect([cleanPhone(typed), isPhone(typed)]).toEqual([`+7${number}`, true]);
    },
  );
  fc.assert(property, SEEDED);
});

test('grouping is dropped from an IMEI, and a stray letter is not', () => {
  const property = fc.property(digits(15), textOf('OlЗE+,'), gaps, (imei, stray, between) => {
    expect(withoutSeparators(spread(imei + stray, between))).toBe(imei + stray);
  });
  fc.assert(property, SEEDED);
});

test('exactly one check digit fits, and any one wrong digit is noticed', () => {
  const property = fc.property(
    digits(14),
    fc.nat(14),
    fc.integer({ min: 1, max: 9 }),
    (body, place, shift) => {
      const fitting = Array.from('0123456789', (last) => body + last).filter(hasLuhnDigit);
      expect(fitting).toHaveLength(1);
      const mistyped = Array.from(
        fitting[0]!,
        (digit, index) => (+digit + (index === place ? shift : 0)) % 10,
      );
      expect(hasLuhnDigit(mistyped.join(''))).toBe(false);
    },
  );
  fc.assert(property, SEEDED);
});

test('a VIN or a plate is the same in any case and on either keyboard layout', () => {
  const spellings = [
    'AaАа',
    'BbВв',
    'EeЕе',
    'KkКк',
    'MmМм',
    'HhНн',
    'OoОо',
    'PpРр',
    'CcСс',
    'TtТт',
    'YyУу',
    'XxХх',
    'WwWw',
    '7777',
  ];
  const signs = fc.array(fc.tuple(fc.constantFrom(...spellings), fc.nat(3)), { maxLength: 17 });
  const property = fc.property(signs, gaps, (chosen, between) => {
    const latin = chosen.map(([ways]) => ways[0]).join('');
    const typed = chosen.map(([ways, way]) => ways[way]).join('');
    expect([toLatinUpperCase(typed), foldForSearch(spread(typed, between))]).toEqual([latin, latin]);
  });
  fc.assert(property, SEEDED);
});
