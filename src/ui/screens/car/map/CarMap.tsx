import { type ReactNode, useMemo, useState } from 'react';
import type { Car } from '#api/entities/car';
import type { CleanTrack } from '#domain/geo/track';
import { activityOf, numberOf } from '#domain/state/carState';
import { useConsole } from '#ui/hooks/useConsole';
import { useT } from '#ui/i18n/useT';
import { Segmented } from '#ui/kit/Segmented';
import { CarMarker } from '#ui/map/CarMarker';
import { MapOverlay } from '#ui/map/MapOverlay';
import { MapView } from '#ui/map/MapView';
import { trackLayers } from '#ui/map/trackLayers';
import { useResolvedTheme } from '#ui/theme/useResolvedTheme';
import { useLiveCar } from './useLiveCar';

interface Props {
  car: Car;
  track: CleanTrack | undefined;
  /** While a track is on its way the camera holds still, rather than jump to the car and back. */
  awaitsTrack: boolean;
}

const TONES = { driving: 'moving', parked: 'parked', offline: 'offline', neverSeen: 'offline' } as const;
const CAMERAS = ['track', 'car'] as const;

/** The car and its track. The camera shows the whole track, or follows the car when asked or with no track. */
export function CarMap({ car, track, awaitsTrack }: Props): ReactNode {
  const t = useT();
  const theme = useResolvedTheme();
  const { mapStyles } = useConsole().config;
  const { state, fix } = useLiveCar(car.uuid);
  const [camera, setCamera] = useState<(typeof CAMERAS)[number]>('track');
  const layers = useMemo(() => (track ? trackLayers(track, theme) : []), [track, theme]);
  const hasTrack = awaitsTrack || Boolean(track?.bounds);
  const center = camera === 'car' || !hasTrack ? fix?.position : undefined;

  return (
    <MapView
      label={t('track.map')}
      styles={mapStyles}
      layers={layers}
      center={center}
      fit={center ? undefined : track?.bounds}
    >
      {fix && (
        <CarMarker
          position={fix.position}
          heading={numberOf(state, 'heading')}
          tone={TONES[activityOf(state)]}
          label={car.name || car.number || car.vin}
        />
      )}
      {fix && hasTrack && (
        <MapOverlay corner="bottom-right" bare>
          <Segmented
            label={t('track.camera')}
            value={camera}
            onChange={setCamera}
            options={CAMERAS.map((value) => ({ value, label: t(`track.camera.${value}`) }))}
          />
        </MapOverlay>
      )}
    </MapView>
  );
}
