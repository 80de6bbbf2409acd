import { type ReactNode, useLayoutEffect, useMemo, useState } from 'react';
import { DEFAULT_LANGUAGE, LANGUAGES } from '#domain/constants';
import { isOneOf } from '#domain/oneOf';
import type { Storage } from '#streams/environment';
import { I18nProvider } from '#ui/i18n/I18nProvider';
import { ErrorBoundary } from './ErrorBoundary';
import { PreferencesContext, THEMES } from './preferences';
import { StartFailure } from './StartFailure';

function useStoredChoice<Choice extends string>(
  storage: Storage,
  key: string,
  choices: readonly Choice[],
  fallback: Choice,
): [Choice, (choice: Choice) => void] {
  const [choice, setChoice] = useState(() => {
    const stored = storage.get(key)?.toLowerCase();
    return isOneOf(choices, stored) ? stored : fallback;
  });
  return useMemo(() => {
    const choose = (next: Choice): void => {
      storage.set(key, next);
      setChoice(next);
    };
    return [choice, choose];
  }, [choice, storage, key]);
}

/** Language and theme, which every page has, even one that says that the console cannot start. */
export function Root({ storage, children }: { storage: Storage; children: ReactNode }): ReactNode {
  const [language, setLanguage] = useStoredChoice(storage, 'language', LANGUAGES, DEFAULT_LANGUAGE);
  const [theme, setTheme] = useStoredChoice(storage, 'theme', THEMES, 'system');
  const preferences = useMemo(
    () => ({ language, setLanguage, theme, setTheme }),
    [language, setLanguage, theme, setTheme],
  );

  useLayoutEffect(() => {
    if (theme === 'system') delete document.documentElement.dataset.theme;
    else document.documentElement.dataset.theme = theme;
  }, [theme]);

  return (
    <PreferencesContext value={preferences}>
      <ErrorBoundary fallback={<StartFailure language={language} />}>
        <I18nProvider language={language} part="entry">
          {children}
        </I18nProvider>
      </ErrorBoundary>
    </PreferencesContext>
  );
}
