import { isLeft } from 'fp-ts/Either';
import { refusedField } from '#api/codecs';
import { Config } from '#api/config';
import { parseJson } from '#api/json';
import { REPLY_TIMEOUT_MS } from '#domain/constants';

export type ConfigProblem = { kind: 'unreachable' | 'notJson' } | { kind: 'field'; field: string };

const ADDRESS_FIELDS = ['api', 'ws', 'parser'] as const;

async function fetchText(): Promise<string | undefined> {
  try {
    const response = await fetch('config.json', {
      cache: 'no-cache',
      signal: AbortSignal.timeout(REPLY_TIMEOUT_MS),
    });
    return response.ok ? await response.text() : undefined;
  } catch {
    return undefined;
  }
}

function absolute(address: string): string | undefined {
  try {
    const { href, protocol } = new URL(address, document.baseURI);
    return /^(http|ws)s?:$/.test(protocol) ? href.replace(/\/+$/, '') : undefined;
  } catch {
    return undefined;
  }
}

export async function loadConfig(): Promise<{ config: Config } | { problem: ConfigProblem }> {
  const text = await fetchText();
  if (text === undefined) return { problem: { kind: 'unreachable' } };
  const decoded = Config.decode(parseJson(text));
  if (isLeft(decoded)) {
    const field = refusedField(decoded.left);
    return { problem: field ? { kind: 'field', field } : { kind: 'notJson' } };
  }
  const config = { ...decoded.right };
  for (const field of ADDRESS_FIELDS) {
    const address = config[field] && absolute(config[field]);
    if (address === undefined) return { problem: { kind: 'field', field } };
    config[field] = address;
  }
  return { config };
}
