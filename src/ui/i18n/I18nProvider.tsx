import { useEffect, useLayoutEffect, useState, type ReactNode } from 'react';
import { IntlProvider } from 'react-intl';
import { DEFAULT_LANGUAGE, type Language } from '#domain/constants';
import { loadMessages, type Messages, type MessagesPart } from './loadMessages';

type Props = {
  language: Language;
  part: MessagesPart;
  /** Shown until the first messages arrive. It cannot be translated. */
  fallback?: ReactNode;
  children: ReactNode;
};

type Loaded = { language: Language; part: MessagesPart; messages: Messages };

export function I18nProvider({ language, part, fallback = null, children }: Props): ReactNode {
  const [loaded, setLoaded] = useState<Loaded>();
  const [failure, setFailure] = useState<{ error: unknown }>();

  useEffect(() => {
    let wanted = true;
    loadMessages(language, part).then(
      (messages) => wanted && setLoaded({ language, part, messages }),
      (error: unknown) => wanted && setFailure({ error }),
    );
    return () => {
      wanted = false;
    };
  }, [language, part]);

  useLayoutEffect(() => {
    if (loaded) document.documentElement.lang = loaded.language;
  }, [loaded]);

  if (failure) throw failure.error;
  if (!loaded || (part === 'all' && loaded.part === 'entry')) return fallback;
  return (
    <IntlProvider locale={loaded.language} defaultLocale={DEFAULT_LANGUAGE} messages={loaded.messages}>
      {children}
    </IntlProvider>
  );
}
