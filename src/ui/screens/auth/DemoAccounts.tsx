import type { ReactNode } from 'react';
import { useConsole } from '#ui/hooks/useConsole';
import { useT } from '#ui/i18n/useT';
import { usePreferences } from '#ui/shell/preferences';
import styles from './SignInPage.module.css';

interface Props {
  current: string;
  onPick: (account: { login: string; password: string }) => void;
}

export function DemoAccounts({ current, onPick }: Props): ReactNode {
  const t = useT();
  const { language } = usePreferences();
  const { demoAccounts } = useConsole().config;
  if (demoAccounts.length === 0) return null;
  return (
    <section className={styles.demo}>
      <h2>{t('auth.demo.title')}</h2>
      <p className={styles.lead}>{t('auth.demo.text')}</p>
      <div className={styles.accounts}>
        {demoAccounts.map((account) => (
          <button
            key={account.login}
            type="button"
            aria-pressed={account.login === current}
            onClick={() => onPick(account)}
          >
            {account.role[language]}
          </button>
        ))}
      </div>
    </section>
  );
}
