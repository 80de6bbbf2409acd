import { MapPin } from 'lucide-react';
import type { ReactNode } from 'react';
import { Marker } from 'react-map-gl/maplibre';
import { boundsOf } from '#domain/geo/bounds';
import type { Position } from '#domain/geo/position';
import { useConsole } from '#ui/hooks/useConsole';
import { useT } from '#ui/i18n/useT';
import { MapView } from '#ui/map/MapView';
import styles from './Logs.module.css';

export function PlaceMap({ place }: { place: Position }): ReactNode {
  const t = useT();
  const { mapStyles } = useConsole().config;
  return (
    <MapView label={t('logs.map')} styles={mapStyles} fit={boundsOf([place])}>
      <Marker latitude={place.latitude} longitude={place.longitude} anchor="bottom">
        <MapPin size={32} aria-hidden className={styles.pin} />
      </Marker>
    </MapView>
  );
}
