import type { ReactNode } from 'react';
import { useT } from '#ui/i18n/useT';
import { MapView } from '#ui/map/MapView';
import { TrackOnMap } from '#ui/track/TrackOnMap';
import type { Scene } from '#ui/track/useTrack';

export function TripMap({ scene }: { scene: Scene | undefined }): ReactNode {
  const t = useT();
  return (
    <MapView label={t('trips.map')} fit={scene?.track.bounds}>
      <TrackOnMap scene={scene} />
    </MapView>
  );
}
