import type { MapMouseEvent } from 'maplibre-gl';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { type Cluster, clustersIn } from '#domain/fleet/clusters';
import { boundsOfPlaces, type Places, worldX, worldY } from '#domain/fleet/mercator';
import { unwrapLongitude } from '#domain/geo/bounds';
import type { Position } from '#domain/geo/position';
import { FIT_OPTIONS } from '#ui/kit/map/camera';
import { useMapInstance } from '#ui/kit/map/useMapInstance';
import { useResolvedTheme } from '#ui/kit/theme/useResolvedTheme';
import styles from './FleetMap.module.css';
import { type Brush, colorsOf, paintCars, radiusOf } from './paintCars';

const CLICK_SLACK_PX = 4;

interface Props {
  places: Places;
  headingOf: (slot: number) => number | undefined;
  /** A new array redraws the layer. */
  slots: Int32Array;
  marksOf: (slot: number) => number;
  selectedSlot: number | undefined;
  onSelect: (slot: number | undefined, place: Position) => void;
}

/**
 * The fleet, on a canvas of its own above the map. A layer inside the map would repaint every road whenever a car
 * moves, which a computer with no GPU cannot afford.
 */
export function CarsLayer({ places, headingOf, slots, marksOf, selectedSlot, onSelect }: Props): ReactNode {
  const map = useMapInstance();
  const theme = useResolvedTheme();
  const [canvas] = useState(() =>
    Object.assign(document.createElement('canvas'), { className: styles.canvas }),
  );
  const colors = useRef<Brush['colors']>(undefined);
  const drawn = useRef<Cluster[]>([]);

  const draw = useEffectEvent(() => {
    const context = canvas.getContext('2d');
    if (!context || !colors.current) return;
    const base = map.getCanvas();
    const pixelRatio = map.getPixelRatio();
    if (canvas.width !== base.width || canvas.height !== base.height)
      Object.assign(canvas, { width: base.width, height: base.height });
    const { lng, lat } = map.getCenter();
    const size = { width: base.width / pixelRatio, height: base.height / pixelRatio };
    drawn.current = clustersIn(
      { x: worldX(lng), y: worldY(lat), zoom: map.getZoom(), ...size },
      places,
      slots,
      marksOf,
    );
    // The selected car has a marker of its own.
    paintCars(
      { context, colors: colors.current, headingOf },
      drawn.current.filter((one) => one.slots.length > 1 || one.slots[0] !== selectedSlot),
      pixelRatio,
    );
  });

  const clustersAt = ({ point }: MapMouseEvent): Cluster[] =>
    drawn.current.filter(
      (one) => Math.hypot(one.left - point.x, one.top - point.y) <= radiusOf(one) + CLICK_SLACK_PX,
    );

  const hover = useEffectEvent((event: MapMouseEvent) => {
    map.getCanvas().style.setProperty('cursor', clustersAt(event).length > 0 ? 'pointer' : '');
  });
  const click = useEffectEvent((event: MapMouseEvent) => {
    const hit = clustersAt(event);
    const group = hit.find((one) => one.slots.length > 1);
    const bounds = group && boundsOfPlaces(places, group.slots);
    if (bounds && map.getZoom() < map.getMaxZoom()) {
      const { center, zoom = 0 } = map.cameraForBounds(bounds, { padding: FIT_OPTIONS.padding }) ?? {};
      map.jumpTo({ center, zoom: Math.max(zoom, map.getZoom() + 1) });
      return;
    }
    // Cars that cover each other take turns.
    const cars = hit.flatMap((one) => one.slots);
    onSelect(cars[(cars.indexOf(selectedSlot ?? -1) + 1) % cars.length], {
      latitude: event.lngLat.lat,
      longitude: unwrapLongitude(event.lngLat.lng, 0),
    });
  });

  useEffect(() => {
    // Right after the map's own canvas, so that markers stay above the cars.
    map.getCanvas().after(canvas);
    const subscriptions = [
      map.on('move', () => draw()),
      map.on('mousemove', (event) => hover(event)),
      map.on('click', (event) => click(event)),
    ];
    return () => {
      subscriptions.forEach((subscription) => subscription.unsubscribe());
      canvas.remove();
    };
  }, [map, canvas]);
  useEffect(() => {
    colors.current = colorsOf(canvas);
  }, [canvas, theme]);
  useEffect(() => draw(), [slots, selectedSlot, theme]);
  return null;
}
