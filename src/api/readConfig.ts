/** The one reader of `config.json`, for the console and for the server. */
import { isLeft } from 'fp-ts/Either';
import * as t from 'io-ts';
import { refusedField } from './codecs';
import { Config, FIELD_NAMES } from './config';
import { parseJson } from './json';

export type ConfigProblem =
  | { kind: 'html' | 'notJson' }
  | { kind: 'field' | 'unknown' | 'provider' | 'address' | 'repeated'; field: string };

export type ConfigReading = { config: Config } | { problem: ConfigProblem };

/** Stands in for the console's own address, which only the browser knows. */
const ANY_PAGE = 'https://console.invalid/';
const FULL_URL = /^https?:\/\/[^/]/i;
/** A bare `fleet.example/api` would be taken for a path, so a path has to look like one. */
const HTTP_BASE = /^(https?:\/\/|\.{0,2}\/)(?!\/)[^\s?#]*$/i;
const SOCKET_BASE = /^((http|ws)s?:\/\/|\.{0,2}\/)(?!\/)[^\s?#]*$/i;
const FILE = /^(https?:\/\/[^/]|(?![\w.+-]+:|\/\/)\S)/i;

type Address = [field: string, address: string | undefined, form: RegExp];

function addressesIn({ api, ws, parser, mapStyles, manuals }: Config): Address[] {
  return [
    ['api', api, HTTP_BASE],
    ['ws', ws, SOCKET_BASE],
    ['parser', parser, SOCKET_BASE],
    ...mapStyles.flatMap(({ url, darkUrl, origins = [] }, index): Address[] => [
      [`mapStyles.${index}.url`, url, FILE],
      [`mapStyles.${index}.darkUrl`, darkUrl, FILE],
      ...origins.map((origin, at): Address => [`mapStyles.${index}.origins.${at}`, origin, FULL_URL]),
    ]),
    ...manuals.flatMap(({ url }, index): Address[] => [
      [`manuals.${index}.url.ru`, url.ru, FILE],
      [`manuals.${index}.url.en`, url.en, FILE],
    ]),
  ];
}

function isUsable(address: string, form: RegExp): boolean {
  if (!form.test(address) || /[\t\n\r\\]/.test(address) || !URL.canParse(address, ANY_PAGE)) return false;
  const { username, password } = new URL(address, ANY_PAGE);
  return !username && !password;
}

/** A misspelt field would otherwise switch its feature off in silence. Names that start with _ or $ are comments. */
function unknownField(config: Config): string | undefined {
  const strays = (path: string, part: object, known: string[]): string[] =>
    Object.keys(part).flatMap((name) => (known.includes(name) || /^[_$]/.test(name) ? [] : path + name));
  return [
    ...strays('', config, FIELD_NAMES.config),
    ...strays('captcha.', config.captcha, FIELD_NAMES.captcha),
    ...config.mapStyles.flatMap((style, at) => strays(`mapStyles.${at}.`, style, FIELD_NAMES.mapStyle)),
    ...config.manuals.flatMap((manual, at) => strays(`manuals.${at}.`, manual, FIELD_NAMES.manual)),
  ][0];
}

function problemOf(config: Config): ConfigProblem | undefined {
  const unknown = unknownField(config);
  if (unknown !== undefined) return { kind: 'unknown', field: unknown };

  const { provider, key } = config.captcha;
  if (key && !provider) return { kind: 'provider', field: 'captcha.provider' };
  if (!key && (provider === 'smartcaptcha' || provider === 'recaptcha'))
    return { kind: 'field', field: 'captcha.key' };

  const [unusable] =
    addressesIn(config).find(([, address, form]) => address && !isUsable(address, form)) ?? [];
  if (unusable) return { kind: 'address', field: unusable };

  for (const list of ['mapStyles', 'manuals'] as const) {
    const ids = config[list].map(({ id }) => id);
    const index = ids.findIndex((id, at) => ids.indexOf(id) < at);
    if (index >= 0) return { kind: 'repeated', field: `${list}.${index}.id` };
  }
  return undefined;
}

/** `defaults` fill the top-level fields that the text leaves out. */
export function readConfig(text: string, defaults: object = {}): ConfigReading {
  const content = parseJson(text);
  if (!t.UnknownRecord.is(content)) return { problem: { kind: /^\s*</.test(text) ? 'html' : 'notJson' } };
  const decoded = Config.decode({ ...defaults, ...content });
  if (isLeft(decoded)) {
    const field = refusedField(decoded.left);
    return { problem: { kind: field === 'captcha.provider' ? 'provider' : 'field', field } };
  }
  const problem = problemOf(decoded.right);
  return problem ? { problem } : { config: decoded.right };
}
