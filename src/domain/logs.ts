export const LOG_TYPES = ['cars', 'users'] as const;

export const LOG_ACTIONS = [
  'LOGIN',
  'DELETE',
  'INSERT',
  'UPDATE',
  'WRITE',
  'SEND_COMMAND',
  'SEND_NOTIFICATION',
  'SEND_PARAMS',
] as const;
export type LogAction = (typeof LOG_ACTIONS)[number];

export type LogDetails = Record<string, string | number | boolean>;

/** A semicolon in a value becomes a comma, so that a user's text cannot pass for another pair. */
export function formatLogDetails(details: LogDetails): string {
  return Object.entries(details)
    .map(([key, value]) => `${key}=${String(value).replaceAll(';', ',')}`)
    .join('; ');
}

/** Loses nothing: a value may hold `=` or `; `, a repeated key keeps each value, and leading text has the key ''. */
export function parseLogDetails(details: string): Record<string, string> {
  const pairs = new Map<string, string>();
  for (const part of details.split(/; (?=[^=;]+=)/).filter(Boolean)) {
    const [, key = '', value = part] = /^([^=;]+)=(.*)$/s.exec(part) ?? [];
    pairs.set(key, pairs.has(key) ? `${pairs.get(key)}, ${value}` : value);
  }
  return Object.fromEntries(pairs);
}
