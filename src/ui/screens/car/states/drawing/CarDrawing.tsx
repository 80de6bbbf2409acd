import { clsx } from 'clsx';
import { Siren, Wind } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CarState } from '#domain/state/carState';
import { useT } from '#ui/i18n/useT';
import styles from './CarDrawing.module.css';
import { Door } from './Door';
import { Lamps } from './Lamps';
import { Lid } from './Lid';
import { Mark } from './Mark';
import { Part } from './Part';
import { SIDES, wordOf } from './parts';
import { Seats } from './Seats';
import { Tyre } from './Tyre';

const CORNERS = (['front', 'rear'] as const).flatMap((axle) => SIDES.map((side) => ({ axle, side })));
const BODY =
  'M0 36C38 36 62 42 69 66C74 84 76 110 76 140V400C76 430 73 452 68 466C62 482 36 486 0 486' +
  'C-36 486-62 482-68 466C-73 452-76 430-76 400V140C-76 110-74 84-69 66C-62 42-38 36 0 36Z';

/** The car from above, with its roof cut away. A part whose state is not known is dotted. */
export function CarDrawing({ state, isStale }: { state: CarState; isStale: boolean }): ReactNode {
  const t = useT();
  return (
    <svg
      role="group"
      aria-label={t('states.drawing')}
      viewBox="-180 -16 360 536"
      className={clsx(styles.drawing, isStale && styles.stale)}
    >
      {CORNERS.map((corner) => (
        <Tyre key={corner.axle + corner.side} state={state} {...corner} />
      ))}
      <path className={styles.body} d={BODY} />
      <path className={styles.cabin} d="M-54 190H54V376H-54Z" />
      <rect className={styles.trim} x={-41} y={201} width={28} height={7} rx={3.5} />
      <rect className={styles.trim} x={-4} y={198} width={8} height={60} rx={4} />
      <path className={styles.glass} d="M-56 157Q0 138 56 157L54 198Q0 184-54 198Z" />
      <path className={styles.glass} d="M-54 368Q0 378 54 368L56 403Q0 417-56 403Z" />
      <path className={styles.gleam} d="M-30 184l20-30M-18 182l12-18M20 402l14-22" />
      <Lid state={state} name="hood" />
      <Lid state={state} name="trunk" />
      <Seats state={state} />
      <Part state={state} keys={['sunroof']} className={styles.pane}>
        <rect x={-34} y={277} width={68} height={22} rx={6} />
        {wordOf(state, 'sunroof') === 'notClosed' && <Mark x={0} y={288} icon={Wind} tone="accent" />}
      </Part>
      {CORNERS.map((corner) => (
        <Door key={corner.axle + corner.side} state={state} {...corner} />
      ))}
      <Lamps state={state} />
      {wordOf(state, 'alarm_triggered') === 'triggered' && (
        <Part state={state} keys={['alarm_triggered']}>
          <g transform="translate(0 170) scale(1.6)">
            <Mark x={0} y={0} icon={Siren} tone="danger" />
          </g>
        </Part>
      )}
    </svg>
  );
}
