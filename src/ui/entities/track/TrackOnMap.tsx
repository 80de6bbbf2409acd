import type { Layer } from '@deck.gl/core';
import { PathLayer, type PathLayerProps } from '@deck.gl/layers';
import type { Map as MapLibreMap } from 'maplibre-gl';
import { memo, type ReactNode, useEffect, useMemo, useState } from 'react';
import { drawTrack, type Frame, type Paths } from '#domain/geo/trackDrawing';
import { mercatorY, type TrackLine } from '#domain/geo/trackLine';
import { DeckLayers } from '#ui/kit/map/DeckLayers';
import { MapOverlay } from '#ui/kit/map/MapOverlay';
import { MAP_PALETTES } from '#ui/kit/map/palette';
import { useMapInstance } from '#ui/kit/map/useMapInstance';
import { type ResolvedTheme, useResolvedTheme } from '#ui/kit/theme/useResolvedTheme';
import { LandmarkMarkers } from './LandmarkMarkers';
import { PlayheadMarker } from './PlayheadMarker';
import { SPEED_COLORS } from './speedColors';
import { SpeedLegend } from './SpeedLegend';
import { StopCard } from './StopCard';
import type { Scene } from './useTrack';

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
function trackLayers(track: TrackLine, frame: Frame, theme: ResolvedTheme): Layer[] {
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

/**
 * The part of the map to draw, which changes only after a zoom, or when the view nears its edge. A new line comes with
 * it, once the map has been fitted to that line, so that it is not drawn for the old view first.
 */
function useView(line: TrackLine | undefined): { frame: Frame; line?: TrackLine } {
  const map = useMapInstance();
  const [view, setView] = useState<{ frame: Frame; line?: TrackLine }>(() => ({ frame: frameOf(map) }));
  useEffect(() => {
    const update = (): void => {
      const frame = frameOf(map);
      setView((drawn) => (drawn.line === line && stillServes(drawn.frame, frame) ? drawn : { frame, line }));
    };
    update();
    const subscription = map.on('moveend', update);
    return () => subscription.unsubscribe();
  }, [map, line]);
  return view;
}

/** A child of `MapView`. Keep it mounted between tracks: its shader is slow to compile. */
export const TrackOnMap = memo(function TrackOnMap({ scene }: { scene: Scene | undefined }): ReactNode {
  const theme = useResolvedTheme();
  const { frame, line } = useView(scene?.track.line);
  const layers = useMemo(() => (line ? trackLayers(line, frame, theme) : []), [line, frame, theme]);

  return (
    <>
      <DeckLayers layers={layers} />
      {scene && (
        <>
          <LandmarkMarkers scene={scene} frame={frame} />
          <PlayheadMarker scene={scene} />
          <MapOverlay corner="top-left" bare>
            <SpeedLegend bands={scene.track.line.bands} />
          </MapOverlay>
          <StopCard scene={scene} />
        </>
      )}
    </>
  );
});
