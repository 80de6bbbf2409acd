import type { Layer } from '@deck.gl/core';
import { MapLibreOverlay } from '@deck.gl/maplibre';
import { type ReactNode, useEffect, useState } from 'react';
import { useControl } from 'react-map-gl/maplibre';

interface Props {
  layers: readonly Layer[];
}

/** Long enough to pass from one short track to the next without compiling the shaders again. */
const LINGER_MS = 1500;

/** Draws into the map's own canvas: one WebGL context, and markers stay above the layers. */
function Overlay({ layers }: Props): null {
  const overlay = useControl(
    ({ map }) =>
      new MapLibreOverlay({
        interleaved: true,
        // Nothing else stops its watch of the screen's resolution, which would keep every closed map in memory.
        onDeviceInitialized: (device) => void map.once('remove', () => device.canvasContext?.destroy()),
      }),
  );
  // A layer object belongs to the first map that draws it, and a screen's layers may outlive that map.
  useEffect(() => overlay.setProps({ layers: layers.map((layer) => layer.clone({})) }), [overlay, layers]);
  return null;
}

/** deck.gl works on every animation frame even with nothing to draw, so it runs only while there are layers. */
export function DeckLayers({ layers }: Props): ReactNode {
  const hasLayers = layers.length > 0;
  const [isRunning, setRunning] = useState(hasLayers);
  if (hasLayers && !isRunning) setRunning(true);
  useEffect(() => {
    if (hasLayers) return undefined;
    const timer = setTimeout(() => setRunning(false), LINGER_MS);
    return () => clearTimeout(timer);
  }, [hasLayers]);
  return isRunning && <Overlay layers={layers} />;
}
