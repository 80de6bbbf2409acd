import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import styles from './Field.module.css';
import { toneClass } from './tone';
import { ToneIcon } from './ToneIcon';

export type Notes = { error?: string; warning?: string; hint?: string };

export function describedBy(fieldId: string, { error, warning, hint }: Notes): string | undefined {
  return error || warning || hint ? `${fieldId}-notes` : undefined;
}

/** One note at a time, the most urgent. */
export function FieldNotes({ fieldId, ...notes }: Notes & { fieldId: string }): ReactNode {
  const id = describedBy(fieldId, notes);
  if (!id) return null;
  const problem = notes.error || notes.warning;
  if (!problem)
    return (
      <p id={id} className={styles.hint}>
        {notes.hint}
      </p>
    );
  const tone = notes.error ? 'danger' : 'warning';
  return (
    <p
      key={tone}
      id={id}
      role={notes.error ? 'alert' : undefined}
      className={clsx(styles.problem, toneClass(tone))}
    >
      <ToneIcon tone={tone} />
      {problem}
    </p>
  );
}
