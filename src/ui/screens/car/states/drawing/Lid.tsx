import type { ReactNode } from 'react';
import type { CarState } from '#domain/state/carState';
import { useStateText } from '#ui/cars/useStateText';
import { useT } from '#ui/i18n/useT';
import styles from './CarDrawing.module.css';
import { Part } from './Part';
import { wordOf } from './parts';

const LIDS = {
  hood: {
    outline: 'M-50 66Q0 44 50 66Q59 100 60 150Q0 130-60 150Q-59 100-50 66Z',
    hingeY: 150,
    captionY: 88,
  },
  trunk: {
    outline: 'M-57 410Q0 424 57 410Q57 444 51 462Q0 478-51 462Q-57 444-57 410Z',
    hingeY: 410,
    captionY: 456,
  },
};
/** How much of a lid is seen from above. */
const FORESHORTENING: Record<string, number> = { open: 0.35, halfOpen: 0.55 };

export function Lid({ state, name }: { state: CarState; name: keyof typeof LIDS }): ReactNode {
  const t = useT();
  const text = useStateText();
  const { outline, hingeY, captionY } = LIDS[name];
  const word = wordOf(state, name);
  return (
    <Part state={state} keys={[name]} className={styles.panel}>
      <path className={styles.hollow} d={outline} />
      <path
        className={styles.moving}
        d={outline}
        style={{ transformOrigin: `0 ${hingeY}px`, scale: `1 ${FORESHORTENING[word ?? ''] ?? 1}` }}
      />
      {word !== 'closed' && (
        <text y={captionY} className={styles.caption}>
          {text.value(name, state.get(name)?.value) ?? t('kit.missing')}
        </text>
      )}
    </Part>
  );
}
