import type { Layer } from '@deck.gl/core';
import { PathLayer, type PathLayerProps } from '@deck.gl/layers';
import { drawTrack, type Frame, type Paths } from '#domain/geo/trackDrawing';
import type { TrackLine } from '#domain/geo/trackLine';
import { MAP_PALETTES } from '#ui/map/palette';
import type { ResolvedTheme } from '#ui/theme/useResolvedTheme';
import { SPEED_COLORS } from './speedColors';

const STYLE = {
  _pathType: 'open',
  positionFormat: 'XY',
  widthUnits: 'pixels',
  capRounded: true,
  jointRounded: true,
  antialiasing: true,
  parameters: { depthCompare: 'always', depthWriteEnabled: false },
} as const;

function binary({ positions, starts }: Paths, colors?: Uint8ClampedArray): PathLayerProps['data'] {
  const data = {
    length: starts.length - 1,
    startIndices: starts,
    attributes: {
      getPath: { value: positions, size: 2 },
      ...(colors && { getColor: { value: colors, size: 4 } }),
    },
  };
  return data;
}

/** A cased line in the colours of its speeds, with arrows. All are paths, so one shader is compiled. */
export function trackLayers(track: TrackLine, frame: Frame, theme: ResolvedTheme): Layer[] {
  const { line, bands, arrows } = drawTrack(track, frame);
  if (bands.length === 0) return [];
  const { trackEdge: edge, trackArrow: arrow } = MAP_PALETTES[theme];
  const colors = new Uint8ClampedArray(bands.length * 4).fill(255);
  bands.forEach((band, vertex) => colors.set(SPEED_COLORS[theme][band] ?? edge, vertex * 4));

  return [
    new PathLayer({ ...STYLE, id: 'track-edge', data: binary(line), getColor: edge, getWidth: 8 }),
    new PathLayer({ ...STYLE, id: 'track-line', data: binary(line, colors), getWidth: 5 }),
    new PathLayer({ ...STYLE, id: 'track-arrows', data: binary(arrows), getColor: arrow, getWidth: 1.8 }),
  ];
}
