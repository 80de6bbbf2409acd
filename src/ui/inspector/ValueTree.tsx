import { type ReactNode, useState } from 'react';
import css from './Details.module.css';

/** Changed objects down to this depth start open. */
const OPEN_DEPTH = 1;

interface Props {
  value: unknown;
  before: unknown;
  depth?: number;
}

function fieldsOf(value: unknown): Map<string, unknown> {
  const entries: [string, unknown][] = typeof value === 'object' && value ? Object.entries(value) : [];
  return new Map(entries.filter(([, item]) => item !== undefined));
}

function brief(value: unknown): string {
  const { size } = fieldsOf(value);
  if (size === 0) return JSON.stringify(value) ?? '';
  return Array.isArray(value) ? `[…] ${size}` : `{…} ${size}`;
}

function Field({ name, value, before, depth = 0 }: Props & { name: string }): ReactNode {
  const hasChanged = JSON.stringify(value) !== JSON.stringify(before);
  const [choice, setChoice] = useState<boolean>();
  const isOpen = choice ?? (hasChanged && depth < OPEN_DEPTH);
  const Now = hasChanged ? 'ins' : 'span';
  const line = (
    <>
      <span className={css.name}>{name}: </span>
      {before !== undefined && brief(before) !== brief(value) && <del>{brief(before)}</del>}{' '}
      {value !== undefined && <Now>{brief(value)}</Now>}
    </>
  );
  if (fieldsOf(value).size === 0) return <li>{line}</li>;
  return (
    <li>
      <button type="button" aria-expanded={isOpen} onClick={() => setChoice(!isOpen)}>
        {line}
      </button>
      {isOpen && <ValueTree value={value} before={before} depth={depth + 1} />}
    </li>
  );
}

/** The fields of a value, with what differs from `before` marked. */
export function ValueTree({ value, before, depth }: Props): ReactNode {
  const now = fieldsOf(value);
  const then = fieldsOf(before);
  return (
    <ul className={css.tree}>
      {[...new Set([...now.keys(), ...then.keys()])].map((name) => (
        <Field key={name} name={name} value={now.get(name)} before={then.get(name)} depth={depth} />
      ))}
    </ul>
  );
}
