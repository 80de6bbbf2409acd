import type { Layer } from '@deck.gl/core';
import { PathLayer, ScatterplotLayer } from '@deck.gl/layers';
import { unwrapLongitude } from '#domain/geo/bounds';
import type { CleanTrack } from '#domain/geo/track';
import type { ResolvedTheme } from '#ui/theme/useResolvedTheme';
import { MAP_PALETTES } from './palette';

/** Longitude and latitude pairs. A repeated position is left out, since a segment needs a direction. */
function pathOf({ samples }: CleanTrack): Float64Array {
  const path = new Float64Array(samples.length * 2);
  let length = 0;
  for (const sample of samples) {
    const longitude = unwrapLongitude(sample.longitude, path[length - 2] ?? sample.longitude);
    if (longitude === path[length - 2] && sample.latitude === path[length - 1]) continue;
    path[length++] = longitude;
    path[length++] = sample.latitude;
  }
  return path.subarray(0, length);
}

/**
 * A cased line with a hollow mark at its start and a solid one at its end.
 * Memoize the result: new layers are uploaded and drawn again.
 */
export function trackLayers(track: CleanTrack, theme: ResolvedTheme): Layer[] {
  const path = pathOf(track);
  if (path.length === 0) return [];
  const { track: color, trackEdge: edge } = MAP_PALETTES[theme];
  const flat = { depthCompare: 'always', depthWriteEnabled: false } as const;

  const line = {
    data: {
      length: 1,
      startIndices: [0, path.length / 2],
      attributes: { getPath: { value: path, size: 2 } },
    },
    _pathType: 'open',
    positionFormat: 'XY',
    widthUnits: 'pixels',
    capRounded: true,
    jointRounded: true,
    antialiasing: true,
    visible: path.length > 2,
    parameters: flat,
  } as const;
  const mark = (position: Float64Array) =>
    ({
      data: { length: 1, attributes: { getPosition: { value: position, size: 2 } } },
      radiusUnits: 'pixels',
      lineWidthUnits: 'pixels',
      stroked: true,
      parameters: flat,
    }) as const;

  return [
    new PathLayer({ ...line, id: 'track-edge', getColor: edge, getWidth: 7 }),
    new PathLayer({ ...line, id: 'track-line', getColor: color, getWidth: 4 }),
    new ScatterplotLayer({
      ...mark(path.slice(0, 2)),
      id: 'track-start',
      getRadius: 6,
      getLineWidth: 3,
      getFillColor: edge,
      getLineColor: color,
    }),
    new ScatterplotLayer({
      ...mark(path.slice(-2)),
      id: 'track-end',
      getRadius: 8,
      getLineWidth: 2,
      getFillColor: color,
      getLineColor: edge,
    }),
  ];
}
