import { parseLogDetails } from '#domain/logs';
import { useLabel } from '#ui/i18n/useLabel';
import { useT } from '#ui/i18n/useT';

/** The keys whose values are codes, with the prefixes of their messages. Other values are users' text. */
const CODES = new Map([
  ['object', ['logs.object.']],
  ['cmd', ['command.name.']],
  ['result', ['command.status.', 'logs.value.', 'error.']],
  ['attr', ['attribute.']],
  ['rights', ['right.']],
  ['type', ['user.type.']],
  ['fields', ['car.field.']],
  ...['access', 'method', 'channel', 'mode', 'operation', 'password', 'locked', 'onEnter', 'onExit'].map(
    (key): [string, string[]] => [key, ['logs.value.']],
  ),
]);

export interface Detail {
  key: string;
  name: string;
  text: string;
}

/** A record's details in words. An unknown key or code shows raw. */
export function useLogDetails(): (details: string) => Detail[] {
  const t = useT();
  const label = useLabel();

  function textOf(key: string, value: string): string {
    const prefixes = CODES.get(key);
    if (!prefixes) return value;
    const word = (code: string): string =>
      prefixes.map((prefix) => label(prefix, code)).find((text) => text !== code) ?? code;
    return value.split(/, ?/).map(word).join(', ');
  }

  return (details) =>
    Object.entries(parseLogDetails(details)).map(([key, value]) => ({
      key,
      name: key ? label('logs.key.', key) : t('logs.details'),
      text: textOf(key, value),
    }));
}
