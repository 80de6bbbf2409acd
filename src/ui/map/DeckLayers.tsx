import type { Layer } from '@deck.gl/core';
import { MapLibreOverlay } from '@deck.gl/maplibre';
import { useEffect } from 'react';
import { useControl } from 'react-map-gl/maplibre';

/** Draws into the map's own canvas: one WebGL context, and markers stay above the layers. */
export function DeckLayers({ layers }: { layers: readonly Layer[] }): null {
  const overlay = useControl(() => new MapLibreOverlay({ interleaved: true }));
  // A layer object belongs to the first map that draws it, and a screen's layers may outlive that map.
  useEffect(() => overlay.setProps({ layers: layers.map((layer) => layer.clone({})) }), [overlay, layers]);
  return null;
}
