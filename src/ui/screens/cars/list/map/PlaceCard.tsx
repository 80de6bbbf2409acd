import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { coordinatesText } from '#domain/geo/coordinatesText';
import type { Position } from '#domain/geo/position';
import { Pin } from '#ui/entities/place/Pin';
import { newAreaAddress, placeParam } from '#ui/entities/place/placeLinks';
import { PlaceName } from '#ui/entities/place/PlaceName';
import { ButtonLink, IconButton } from '#ui/kit/Button';
import { useT } from '#ui/kit/i18n/wording';
import { Identifier } from '#ui/kit/Identifier';
import { Row } from '#ui/kit/layout';
import { MapOverlay } from '#ui/kit/map/MapOverlay';
import { paths, withQuery } from '#ui/paths';
import { IS_PHONE } from '../fleetParams';
import styles from './FleetMap.module.css';

interface Props {
  place: Position;
  hasPast: boolean;
  onClose: () => void;
}

export function PlaceCard({ place, hasPast, onClose }: Props): ReactNode {
  const t = useT();
  return (
    <>
      <Pin place={place} />
      <MapOverlay corner={IS_PHONE ? 'bottom' : 'top-left'}>
        <section aria-label={t('logs.place')} className={styles.card}>
          <div className={styles.title}>
            <div>
              <p>
                <PlaceName place={place} hideCoordinates />
              </p>
              <Identifier value={coordinatesText(place)} />
            </div>
            <IconButton size="sm" icon={X} label={t('fleet.map.closeCard')} onClick={onClose} />
          </div>
          <Row wrap>
            {hasPast && (
              <ButtonLink size="sm" href={withQuery(paths.visits, { place: placeParam(place) })}>
                {t('visits.title')}
              </ButtonLink>
            )}
            <ButtonLink size="sm" href={newAreaAddress(place)}>
              {t('places.makeArea')}
            </ButtonLink>
          </Row>
        </section>
      </MapOverlay>
    </>
  );
}
