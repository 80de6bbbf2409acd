import { type ReactNode, useState } from 'react';
import { parseParamNumber } from '#domain/sdm/paramValue';
import { useT } from '#ui/i18n/useT';
import { Button } from '#ui/kit/Button';
import { TextField } from '#ui/kit/TextField';
import styles from './Sdm.module.css';

export function ReadParamForm({ onRead }: { onRead: (number: number) => void }): ReactNode {
  const t = useT();
  const [typed, setTyped] = useState('');
  const [refused, setRefused] = useState<string>();
  return (
    <form
      className={styles.line}
      onSubmit={(event) => {
        event.preventDefault();
        const number = parseParamNumber(typed);
        if (number === undefined) setRefused(typed);
        else onRead(number);
      }}
    >
      <TextField
        mono
        hideLabel
        name="readNumber"
        autoComplete="off"
        label={t('sdm.param.readNumber')}
        placeholder={t('sdm.param.readNumber')}
        value={typed}
        onChange={setTyped}
        error={refused === typed ? t('problem.sdm.number') : undefined}
      />
      <Button type="submit">{t('sdm.param.read')}</Button>
    </form>
  );
}
