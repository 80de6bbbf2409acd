const CYRILLIC_LOOKALIKES = 'АВЕКМНОРСТУХ';
const LATIN_LOOKALIKES = 'ABEKMHOPCTYX';

/** Upper-cases, and turns Cyrillic letters that look Latin into Latin. */
export function toLatinUpperCase(text: string): string {
  return text
    .toUpperCase()
    .replace(/[АВЕКМНОРСТУХ]/g, (letter) => LATIN_LOOKALIKES.charAt(CYRILLIC_LOOKALIKES.indexOf(letter)));
}

export function digitsOf(text: string): string {
  return text.replace(/\D/g, '');
}

/** One spelling per number: `+79161234567`. Text that is not a phone number comes back trimmed. */
export function cleanPhone(text: string): string {
  const trimmed = text.trim();
  const digits = digitsOf(trimmed);
  if (!digits || !/^\+?[\d\s()\p{Pd}.]+$/u.test(trimmed)) return trimmed;
  if (trimmed.startsWith('+')) return `+${digits}`;
  if (digits.length === 10) return `+7${digits}`;
  if (digits.length === 11 && digits.startsWith('8')) return `+7${digits.slice(1)}`;
  return `+${digits}`;
}

export function isPhone(text: string): boolean {
  return /^\+\d{10,15}$/.test(cleanPhone(text));
}

export function isEmail(text: string): boolean {
  return text.length <= 254 && /^[^\s@<>,;"]+@[^\s@<>,;".]+(\.[^\s@<>,;".]+)+$/.test(text);
}

/** Drops the spaces and dashes that group the digits of an IMEI or an ICCID. Anything else stays, to be refused. */
export function withoutSeparators(text: string): string {
  return text.replace(/[\s\p{Pd}]/gu, '');
}

export function hasLuhnDigit(digits: string): boolean {
  const terms = Array.from(digits, Number)
    .toReversed()
    .map((digit, place) => (place % 2 === 0 ? digit : digit * 2 - (digit > 4 ? 9 : 0)));
  return terms.reduce((sum, term) => sum + term, 0) % 10 === 0;
}
