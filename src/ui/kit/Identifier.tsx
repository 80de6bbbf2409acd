import { clsx } from 'clsx';
import { Check, Copy } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useT } from '../i18n/useT';
import { copyText } from './copyText';
import { IconButton } from './IconButton';
import styles from './Identifier.module.css';
import { Missing } from './Missing';

const OUTCOME_SHOWN_MS = 2000;

export function Identifier({ value }: { value: string | number | null | undefined }): ReactNode {
  const t = useT();
  const code = useRef<HTMLElement>(null);
  const [outcome, setOutcome] = useState<'kit.copied' | 'kit.copyFailed'>();

  useEffect(() => {
    if (!outcome) return undefined;
    const timer = setTimeout(() => setOutcome(undefined), OUTCOME_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy() {
    if (code.current) setOutcome((await copyText(code.current)) ? 'kit.copied' : 'kit.copyFailed');
  }

  if (!value && value !== 0) return <Missing />;
  const copied = outcome === 'kit.copied';
  return (
    <span className={styles.identifier}>
      <code ref={code}>{value}</code>
      <IconButton
        size="sm"
        className={clsx(styles.copy, copied && styles.copied)}
        icon={copied ? Check : Copy}
        label={t('kit.copy', { value })}
        tooltip={outcome && t(outcome)}
        onClick={() => void copy()}
      />
      <span aria-live="polite" className="visually-hidden">
        {outcome && t(outcome)}
      </span>
    </span>
  );
}
