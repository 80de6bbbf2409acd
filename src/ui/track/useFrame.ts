import type { Map as MapLibreMap } from 'maplibre-gl';
import { useEffect, useState } from 'react';
import type { Frame } from '#domain/geo/trackDrawing';
import { mercatorY } from '#domain/geo/trackLine';
import { useMapInstance } from '#ui/map/useMapInstance';

const WORLD_PX = 512;

/** Reaches a whole screen past each edge, so that a drag uncovers a line that is already drawn. */
function frameOf(map: MapLibreMap): Frame {
  const { lng, lat } = map.getCenter();
  const { clientWidth, clientHeight } = map.getCanvas();
  const pixel = 360 / (WORLD_PX * 2 ** map.getZoom());
  return {
    x: lng,
    y: mercatorY(lat),
    reachX: 1.5 * clientWidth * pixel,
    reachY: 1.5 * clientHeight * pixel,
    pixel,
  };
}

function stillServes(drawn: Frame, wanted: Frame): boolean {
  return (
    drawn.pixel === wanted.pixel &&
    Math.abs(wanted.x - drawn.x) + wanted.reachX / 2 < drawn.reachX &&
    Math.abs(wanted.y - drawn.y) + wanted.reachY / 2 < drawn.reachY
  );
}

/** The part of the map to draw. It changes only after a zoom, or when the view nears its edge. */
export function useFrame(): Frame {
  const map = useMapInstance();
  const [frame, setFrame] = useState(() => frameOf(map));
  useEffect(() => {
    const update = (): void => {
      const wanted = frameOf(map);
      setFrame((drawn) => (stillServes(drawn, wanted) ? drawn : wanted));
    };
    update();
    const subscription = map.on('moveend', update);
    return () => subscription.unsubscribe();
  }, [map]);
  return frame;
}
