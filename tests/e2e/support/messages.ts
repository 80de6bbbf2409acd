import path from 'node:path';
import { createIntl } from 'react-intl';
import type { Language } from '#domain/constants';
import { ROOT } from '../../../scripts/lib/paths.js';
import { readMessages } from '../../../scripts/messagesPlugin';

export function translator(locale: Language) {
  const intl = createIntl({
    locale,
    messages: Object.fromEntries(readMessages(path.join(ROOT, 'locales'), locale)),
    onError(error) {
      throw error;
    },
  });
  return (id: string, values?: Record<string, string | number>): string => intl.formatMessage({ id }, values);
}

/** The Russian text of a message. An unknown id or a missing value throws. */
export const t = translator('ru');
