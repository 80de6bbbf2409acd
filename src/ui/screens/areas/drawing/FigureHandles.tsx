import type { ReactNode } from 'react';
import { Marker, type MarkerDragEvent } from 'react-map-gl/maplibre';
import { areaBounds } from '#domain/areas/areaBounds';
import type { AreaFigure } from '#domain/areas/figures';
import type { Position } from '#domain/geo/position';
import styles from './Drawing.module.css';
import { drawnPosition, drawnRadius } from './sketchGeometry';

interface Props {
  figure: AreaFigure;
  onDrag: (figure: AreaFigure) => void;
  onDragEnd: (figure: AreaFigure) => void;
}

interface Handle {
  id: string;
  at: Position;
  move: (to: Position) => Partial<AreaFigure>;
}

function handlesOf(figure: AreaFigure): Handle[] {
  const [a, b] = figure.points;
  if (!a) return [];
  if (figure.figureType === 'CIRCLE') {
    const edge = { ...a, longitude: areaBounds(figure)?.[2] ?? a.longitude };
    return [
      { id: 'center', at: a, move: (to) => ({ points: [to] }) },
      { id: 'edge', at: edge, move: (to) => ({ radius: drawnRadius(a, to) }) },
    ];
  }
  if (!b) return [];
  const cross = (parallel: Position, meridian: Position): Position => ({
    latitude: parallel.latitude,
    longitude: meridian.longitude,
  });
  return [
    { id: 'south-west', at: a, move: (to) => ({ points: [to, b] }) },
    { id: 'north-east', at: b, move: (to) => ({ points: [a, to] }) },
    { id: 'south-east', at: cross(a, b), move: (to) => ({ points: [cross(to, a), cross(b, to)] }) },
    { id: 'north-west', at: cross(b, a), move: (to) => ({ points: [cross(a, to), cross(to, b)] }) },
  ];
}

/** A circle's centre and edge, or a rectangle's corners. Each changes only the numbers that it stands for. */
export function FigureHandles({ figure, onDrag, onDragEnd }: Props): ReactNode {
  return handlesOf(figure).map(({ id, at, move }) => {
    const moved = ({ lngLat }: MarkerDragEvent): AreaFigure => ({
      ...figure,
      ...move(drawnPosition(lngLat.toArray())),
    });
    return (
      <Marker
        key={id}
        draggable
        {...at}
        onDrag={(event) => onDrag(moved(event))}
        onDragEnd={(event) => onDragEnd(moved(event))}
      >
        <span className={styles.handle} data-handle={id} />
      </Marker>
    );
  });
}
