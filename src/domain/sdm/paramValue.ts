/** A parameter's value is bytes: base64 on the wire, text or hex for people. */
export const PARAM_NUMBER_MAX = 65_535;
export const PARAM_MAX_BYTES = 1024;

export const VALUE_FORMATS = ['text', 'hex'] as const;
export type ValueFormat = (typeof VALUE_FORMATS)[number];

export type ValueProblem = 'notHex' | 'oddHex' | 'notText';
type Parsed = { bytes: Uint8Array; problem?: never } | { problem: ValueProblem; bytes?: never };

/** What a text field would hide or alter: control characters but tab and line feed, a BOM, half a surrogate pair. */
const UNTYPABLE = /[^\P{Cc}\t\n]|[\uFEFF\p{Cs}]/u;

export const isParamNumber = (number: number): boolean =>
  Number.isInteger(number) && number >= 1 && number <= PARAM_NUMBER_MAX;

/** Decimal, or hexadecimal after `0x`, as device manuals give it. */
export function parseParamNumber(typed: string): number | undefined {
  const number = /^(\d+|0x[\da-f]+)$/i.test(typed.trim()) ? Number(typed) : NaN;
  return isParamNumber(number) ? number : undefined;
}

export const paramNumberInHex = (number: number): string =>
  `0x${number.toString(16).toUpperCase().padStart(4, '0')}`;

export const toHex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).toUpperCase().padStart(2, '0')).join(' ');

/** Undefined unless typing the text gives exactly these bytes. */
export function toText(bytes: Uint8Array): string | undefined {
  try {
    const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
    return UNTYPABLE.test(text) ? undefined : text;
  } catch {
    return undefined;
  }
}

function parseHex(typed: string): Parsed {
  const groups = typed.split(/[\s,:-]+/).map((group) => group.replace(/^0x(?=.)/i, ''));
  if (groups.some((group) => /[^\da-f]/i.test(group))) return { problem: 'notHex' };
  // "1 2" could mean 01 02 or 12, so it is not guessed at.
  if (groups.some((group) => group.length % 2 === 1)) return { problem: 'oddHex' };
  return { bytes: Uint8Array.from(groups.join('').match(/../g) ?? [], (pair) => parseInt(pair, 16)) };
}

export function parseValue(typed: string, format: ValueFormat): Parsed {
  if (format === 'hex') return parseHex(typed);
  return /\p{Cs}/u.test(typed) ? { problem: 'notText' } : { bytes: new TextEncoder().encode(typed) };
}

/** In the preferred format if the bytes allow it, else in hex. */
export function showValue(bytes: Uint8Array, preferred: ValueFormat): { format: ValueFormat; value: string } {
  const text = preferred === 'text' ? toText(bytes) : undefined;
  return text === undefined ? { format: 'hex', value: toHex(bytes) } : { format: 'text', value: text };
}

/** The same bytes in another format, or why they cannot be shown in it. */
export function convertValue(
  typed: string,
  from: ValueFormat,
  to: ValueFormat,
): { value: string } | { problem: ValueProblem } {
  const { bytes, problem } = parseValue(typed, from);
  if (!bytes) return { problem };
  const { format, value } = showValue(bytes, to);
  return format === to ? { value } : { problem: 'notText' };
}
