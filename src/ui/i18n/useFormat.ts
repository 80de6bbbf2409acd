import { useMemo } from 'react';
import { useIntl } from 'react-intl';
import { createFormat, type Format } from './format';

export function useFormat(): Format {
  const intl = useIntl();
  return useMemo(() => createFormat(intl), [intl]);
}
