import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromBase64, toBase64 } from '#domain/base64';
import { convertValue, parseParamNumber, parseValue, showValue, toHex } from '#domain/sdm/paramValue';

const SEEDED = { seed: 515, numRuns: 500 };
const anyBytes = fc.oneof(
  fc.uint8Array(),
  fc.string({ unit: 'binary' }).map((text) => new TextEncoder().encode(text)),
  fc.string({ unit: 'grapheme' }).map((text) => new TextEncoder().encode(text)),
);

test('any bytes come back the same from the wire and from what is shown in either format', () => {
  fc.assert(
    fc.property(anyBytes, fc.constantFrom('text', 'hex'), (bytes, preferred) => {
      const data = Buffer.from(bytes).toString('base64');
      const { format, value } = showValue(fromBase64(data), preferred);
      expect(toBase64(parseValue(value, format).bytes!)).toBe(data);
    }),
    SEEDED,
  );
});

test('any text comes back the same from hex', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      const hex = toHex(Buffer.from(text));
      expect(convertValue(text, 'text', 'hex')).toEqual({ value: hex });
      expect(convertValue(hex, 'hex', 'text')).toEqual({ value: text });
    }),
    SEEDED,
  );
});

test.each([
  ['d0af', { value: 'Я' }],
  [' 0xD0, 0xAF ', { value: 'Я' }],
  ['41:0a-42', { value: 'A\nB' }],
  ['', { value: '' }],
  ['D0A', { problem: 'oddHex' }],
  ['4 1', { problem: 'oddHex' }],
  ['0x', { problem: 'notHex' }],
  ['4А', { problem: 'notHex' }],
  ['FF FE', { problem: 'notText' }],
  ['41 00', { problem: 'notText' }],
  ['41 0D 0A', { problem: 'notText' }],
  ['EF BB BF 41', { problem: 'notText' }],
])('hex "%s" as text is %j', (hex, result) => {
  expect(convertValue(hex, 'hex', 'text')).toEqual(result);
});

test('half a surrogate pair is refused rather than replaced', () => {
  expect(parseValue('a\uD83D', 'text')).toEqual({ problem: 'notText' });
});

test('a number is decimal or hexadecimal, from 1 to 65535', () => {
  expect([' 515 ', '0x0203', '65535'].map(parseParamNumber)).toEqual([515, 515, 65_535]);
  expect(
    ['', '0', '65536', '-1', '1.5', '1e3'].filter((typed) => parseParamNumber(typed) !== undefined),
  ).toEqual([]);
});
