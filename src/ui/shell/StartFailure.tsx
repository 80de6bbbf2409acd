import type { ReactNode } from 'react';
import type { Language } from '#domain/constants';
import styles from './Standalone.module.css';

/** Not in the catalogues, because it is shown when they fail to load. */
const TEXTS = {
  ru: {
    title: 'Не удалось запустить Sky web',
    text: 'Проверьте подключение к сети.',
    reload: 'Обновить страницу',
  },
  en: { title: 'Sky web could not start', text: 'Check your network connection.', reload: 'Reload the page' },
};

export function StartFailure({ language }: { language: Language }): ReactNode {
  const { title, text, reload } = TEXTS[language];
  return (
    <main className={styles.page} lang={language}>
      <h1>{title}</h1>
      <p>{text}</p>
      <a href={location.href}>{reload}</a>
    </main>
  );
}
