import { useCallback } from 'react';
import { useIntl } from 'react-intl';
import type { MessageId } from './messageId';

export type Translate = (id: MessageId, values?: Record<string, string | number>) => string;

export function useT(): Translate {
  const intl = useIntl();
  return useCallback((id, values) => intl.formatMessage({ id }, values), [intl]);
}
