import styles from './tone.module.css';

export type Tone = 'ok' | 'warning' | 'danger' | 'neutral' | 'accent';

/** The class that sets `--tone` and `--tone-tint` on an element. */
export function toneClass(tone: Tone): string | undefined {
  return styles[tone];
}
