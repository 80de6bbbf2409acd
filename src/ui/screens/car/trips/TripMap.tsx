import type { ReactNode } from 'react';
import { useConsole } from '#ui/hooks/useConsole';
import { useT } from '#ui/i18n/useT';
import { MapView } from '#ui/map/MapView';
import { TrackOnMap } from '#ui/track/TrackOnMap';
import type { Scene } from '#ui/track/useTrack';

export function TripMap({ scene }: { scene: Scene | undefined }): ReactNode {
  const t = useT();
  const { mapStyles } = useConsole().config;
  return (
    <MapView label={t('trips.map')} styles={mapStyles} fit={scene?.track.bounds}>
      <TrackOnMap scene={scene} />
    </MapView>
  );
}
