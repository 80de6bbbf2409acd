import { Navigation, X } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { Link } from 'wouter';
import { carName } from '#domain/carName';
import { lastFixOf } from '#domain/geo/lastFix';
import { STATUS_KEYS } from '#domain/state/carState';
import type { FleetRow } from '#streams/fleet';
import { ActivityStatus } from '#ui/entities/car/ActivityStatus';
import { LiveCarMarker } from '#ui/entities/car/LiveCarMarker';
import { LiveQuantity } from '#ui/entities/car/LiveQuantity';
import { Plate } from '#ui/entities/car/Plate';
import { useCarState } from '#ui/entities/car/useCarState';
import { LivePlaceName } from '#ui/entities/place/PlaceName';
import { Button, ButtonLink, IconButton } from '#ui/kit/Button';
import { useAccess } from '#ui/kit/hooks/useAccess';
import { useUrlParams } from '#ui/kit/hooks/useUrlParams';
import { useT } from '#ui/kit/i18n/wording';
import { Row } from '#ui/kit/layout';
import { FOLLOW_ZOOM } from '#ui/kit/map/camera';
import { MapOverlay } from '#ui/kit/map/MapOverlay';
import { useMapInstance } from '#ui/kit/map/useMapInstance';
import { paths } from '#ui/paths';
import { IS_PHONE } from '../fleetParams';
import { Reasons } from '../Reasons';
import { COLUMN_TITLES } from '../useCarColumns';
import styles from './FleetMap.module.css';

const VALUES = ['speed', 'fuel_percent', 'battery_voltage'] as const;
const KEYS = [...new Set([...STATUS_KEYS, ...VALUES, 'latitude', 'longitude', 'heading'] as const)];

interface Props {
  car: FleetRow;
  /** A car that was clicked on the map is in view already. */
  isInView: boolean;
  onClose: () => void;
}

export function CarCard({ car, isInView, onClose }: Props): ReactNode {
  const t = useT();
  const map = useMapInstance();
  const [params, setParams] = useUrlParams();
  const { may, reason } = useAccess(car.rights);
  const { state, isRead } = useCarState(car.uuid, may('seeState') ? KEYS : undefined);
  const position = lastFixOf(state)?.position;
  const isFollowed = params.has('follow');
  const absence =
    reason('seeState') ??
    reason('seePosition') ??
    (isRead && !position ? t('fleet.map.noPosition') : undefined);

  const center = useEffectEvent((leastZoom: number) => {
    if (position)
      map.jumpTo({
        center: [position.longitude, position.latitude],
        zoom: Math.max(map.getZoom(), leastZoom),
      });
  });
  const hasPosition = position !== undefined;
  useEffect(() => {
    if (!isInView) center(FOLLOW_ZOOM);
  }, [hasPosition, isInView]);
  useEffect(() => {
    if (isFollowed) center(FOLLOW_ZOOM);
  }, [hasPosition, isFollowed]);
  useEffect(() => {
    if (isFollowed && !map.isMoving()) center(0);
  }, [map, isFollowed, position?.latitude, position?.longitude]);
  useEffect(() => {
    const subscription = map.on('dragstart', () => isFollowed && setParams({ follow: '' }));
    return () => subscription.unsubscribe();
  }, [map, isFollowed, setParams]);

  return (
    <>
      {position && <LiveCarMarker car={car} />}
      <MapOverlay corner={IS_PHONE ? 'bottom' : 'top-left'}>
        <section aria-label={carName(car)} className={styles.card}>
          <div className={styles.title}>
            <strong>
              <Link href={paths.car(car.uuid).main}>{carName(car)}</Link>
            </strong>
            <IconButton size="sm" icon={X} label={t('fleet.map.closeCard')} onClick={onClose} />
          </div>
          <Row wrap>
            {car.number && <Plate number={car.number} />}
            {isRead && <ActivityStatus state={state} />}
          </Row>
          {position && <LivePlaceName state={state} />}
          <Reasons slot={car.slot} />
          <dl className={styles.values}>
            {VALUES.map((name) => (
              <div key={name}>
                <dt>{t(COLUMN_TITLES[name])}</dt>
                <dd>
                  <LiveQuantity state={state} name={name} />
                </dd>
              </div>
            ))}
          </dl>
          {absence ? (
            <p className={styles.note}>{absence}</p>
          ) : (
            <Row wrap>
              <Button
                size="sm"
                icon={Navigation}
                variant={isFollowed ? 'primary' : undefined}
                aria-pressed={isFollowed}
                onClick={() => setParams({ follow: isFollowed ? '' : '1' })}
              >
                {t('fleet.map.follow')}
              </Button>
              <ButtonLink size="sm" href={paths.car(car.uuid).map}>
                {t('fleet.map.track')}
              </ButtonLink>
            </Row>
          )}
        </section>
      </MapOverlay>
    </>
  );
}
