import { type IntlShape, useIntl } from 'react-intl';
import { createFormat, type Format } from './format';

const formats = new WeakMap<IntlShape, Format>();

export function useFormat(): Format {
  const intl = useIntl();
  const format = formats.get(intl) ?? createFormat(intl);
  formats.set(intl, format);
  return format;
}
