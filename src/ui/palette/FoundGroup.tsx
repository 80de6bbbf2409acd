import type { ReactNode } from 'react';
import { useT } from '#ui/i18n/useT';
import styles from './Palette.module.css';
import type { Destination, Findings } from './useFindings';

interface Props extends Findings {
  found: (Destination & { id: string })[];
  activeId: string | undefined;
  onPoint: (id: string) => void;
  onGo: (destination: Destination) => void;
}

const keepInView = (option: HTMLElement | null): void => option?.scrollIntoView({ block: 'nearest' });

export function FoundGroup({ title, icon: Icon, found, hasMore, activeId, onPoint, onGo }: Props): ReactNode {
  const t = useT();
  if (found.length === 0) return null;
  const heading = hasMore ? t('palette.firstOf', { title, count: found.length }) : title;
  return (
    <div role="group" aria-label={heading}>
      <div aria-hidden className={styles.heading}>
        {heading}
      </div>
      {found.map((one) => (
        <button
          key={one.id}
          ref={one.id === activeId ? keepInView : undefined}
          id={one.id}
          type="button"
          role="option"
          tabIndex={-1}
          aria-selected={one.id === activeId}
          className={styles.option}
          onPointerMove={(event) => (event.movementX || event.movementY) && onPoint(one.id)}
          onClick={() => onGo(one)}
        >
          <Icon size={16} aria-hidden />
          <span>{one.name}</span> <small>{one.note}</small>
        </button>
      ))}
    </div>
  );
}
