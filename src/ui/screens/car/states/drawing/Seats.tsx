import { Baby, Briefcase, CircleQuestionMark, type LucideIcon, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CarState } from '#domain/state/carState';
import styles from './CarDrawing.module.css';
import { Part } from './Part';
import { wordOf } from './parts';

const SEATS = [
  { place: 'front_left', x: -27, y: 238, width: 40 },
  { place: 'front_right', x: 27, y: 238, width: 40 },
  { place: 'rear_left', x: -33, y: 330, width: 32 },
  { place: 'rear_middle', x: 0, y: 330, width: 28 },
  { place: 'rear_right', x: 33, y: 330, width: 32 },
] as const;

const OCCUPANTS: Record<string, LucideIcon> = {
  occupied: UserRound,
  child: Baby,
  childSeat: Baby,
  luggage: Briefcase,
  unknown: CircleQuestionMark,
};

export function Seats({ state }: { state: CarState }): ReactNode {
  return SEATS.map(({ place, x, y, width }) => {
    const Occupant = OCCUPANTS[wordOf(state, `seat_${place}`) ?? ''];
    const half = width / 2;
    return (
      <Part key={place} state={state} keys={[`seat_${place}`, `belt_${place}`]} className={styles.seat}>
        <g transform={`translate(${x} ${y})`}>
          <rect x={-half} y={-21} width={width} height={38} rx={9} />
          <rect x={-half} y={13} width={width} height={11} rx={5} />
          <rect x={-8} y={22} width={16} height={7} rx={3.5} />
          {Occupant && <Occupant x={-10} y={-14} size={20} />}
          {wordOf(state, `belt_${place}`) === 'fastened' && (
            <path
              className={styles.belt}
              d={`M${Math.sign(x || 1) * (half - 3)} 19L${Math.sign(x || 1) * (2 - half)} 1`}
            />
          )}
        </g>
      </Part>
    );
  });
}
