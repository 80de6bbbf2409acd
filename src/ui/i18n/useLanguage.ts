import { useIntl } from 'react-intl';
import { DEFAULT_LANGUAGE, type Language, LANGUAGES } from '#domain/constants';
import { isOneOf } from '#domain/oneOf';

export function useLanguage(): Language {
  const { locale } = useIntl();
  return isOneOf(LANGUAGES, locale) ? locale : DEFAULT_LANGUAGE;
}
