import { createIntl } from '@formatjs/intl';
import { LRUCache } from 'lru-cache';
import type { Language } from '#domain/constants';
import type { Words } from '#domain/wording/format';

const CATALOGUES = { ru: () => import('../../locales/ru.json'), en: () => import('../../locales/en.json') };

const made = new LRUCache<string, Words>({ max: 200 });

/** The console's own texts, for messages that leave the server. */
export async function wordsFor(locale: Language, timeZone: string): Promise<Words> {
  const key = `${locale} ${timeZone}`;
  const words =
    made.get(key) ?? createIntl<string>({ locale, timeZone, messages: (await CATALOGUES[locale]()).default });
  made.set(key, words);
  return words;
}
