import { memo, type ReactNode, useState } from 'react';
import type { Car } from '#api/entities/car';
import { activityOf, numberOf } from '#domain/state/carState';
import { useConsole } from '#ui/hooks/useConsole';
import { useT } from '#ui/i18n/useT';
import { Segmented } from '#ui/kit/Segmented';
import { CarMarker } from '#ui/map/CarMarker';
import { MapOverlay } from '#ui/map/MapOverlay';
import { MapView } from '#ui/map/MapView';
import { TrackOnMap } from '#ui/track/TrackOnMap';
import { usePlayback } from '#ui/track/usePlayback';
import type { Scene } from '#ui/track/useTrack';
import { useLiveCar } from './useLiveCar';

interface Props {
  car: Car;
  scene: Scene | undefined;
  /** While a track is on its way the camera holds still, rather than jump to the car and back. */
  awaitsTrack: boolean;
}

const TONES = { driving: 'moving', parked: 'parked', offline: 'offline', neverSeen: 'offline' } as const;
const CAMERAS = ['track', 'car'] as const;
type Camera = (typeof CAMERAS)[number];

/** The car and its track. The camera shows the whole track, or follows the car when asked or with no track. */
export const CarMap = memo(function CarMap({ car, scene, awaitsTrack }: Props): ReactNode {
  const t = useT();
  const { mapStyles } = useConsole().config;
  const { state, fix } = useLiveCar(car.uuid);
  const [chosen, setChosen] = useState<Camera>('track');
  const isReviewing = usePlayback(scene?.playback, ({ time, follows }) => time !== undefined || follows);
  const camera = isReviewing ? 'track' : chosen;
  const hasTrack = awaitsTrack || Boolean(scene);
  const center = camera === 'car' || !hasTrack ? fix?.position : undefined;

  function setCamera(next: Camera): void {
    scene?.playback.close();
    setChosen(next);
  }

  return (
    <MapView
      label={t('track.map')}
      styles={mapStyles}
      center={center}
      fit={center ? undefined : scene?.track.bounds}
    >
      <TrackOnMap scene={scene} />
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
});
