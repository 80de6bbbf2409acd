import { Maximize, Shapes } from 'lucide-react';
import { type ReactNode, useDeferredValue, useMemo } from 'react';
import { boundsOfPlaces } from '#domain/fleet/mercator';
import type { Position } from '#domain/geo/position';
import { denialOf } from '#domain/rights';
import type { FleetRow } from '#streams/fleet';
import { IconButton } from '#ui/kit/Button';
import { useProfile } from '#ui/kit/hooks/useAccess';
import { useStore } from '#ui/kit/hooks/useConsole';
import { changeParams } from '#ui/kit/hooks/useUrlParams';
import { useT } from '#ui/kit/i18n/wording';
import { FIT_OPTIONS } from '#ui/kit/map/camera';
import controls from '#ui/kit/map/MapControls.module.css';
import { MapOverlay } from '#ui/kit/map/MapOverlay';
import { useMapInstance } from '#ui/kit/map/useMapInstance';
import type { FleetScope } from '../useFleetScope';
import { useFleetWatch } from '../useFleetWatch';
import { CarsLayer } from './CarsLayer';
import styles from './FleetMap.module.css';

interface Props {
  scope: FleetScope;
  showsAreas: boolean;
  selected: FleetRow | undefined;
  onSelect: (car: FleetRow | undefined, place: Position) => void;
}

/** The cars that match the filters as they are now, with a word on those that the map cannot show. */
export function ShownCars({
  scope: { rows, live, isCounted },
  showsAreas,
  selected,
  onSelect,
}: Props): ReactNode {
  const t = useT();
  const map = useMapInstance();
  const profile = useProfile();
  const fleetWatch = useFleetWatch();
  const { states } = fleetWatch;
  // In a task of its own, apart from the counts.
  const notice = useDeferredValue(useStore(fleetWatch));

  const { slots, counts } = useMemo(() => {
    const placed = new Int32Array(rows.length);
    const counts = { shown: 0, closed: 0, unplaced: 0 };
    for (const car of rows) {
      if (!live.matches(car)) continue;
      const { slot, rights } = car;
      if (!Number.isNaN(states.x[slot] ?? NaN)) placed[counts.shown++] = slot;
      else if (denialOf(profile, 'seePosition', rights) ?? denialOf(profile, 'seeState', rights))
        counts.closed += 1;
      else counts.unplaced += 1;
    }
    return { slots: placed.subarray(0, counts.shown), counts };
    // oxlint-disable-next-line react-hooks/exhaustive-deps -- `states` changes in place, and each notice says so
  }, [rows, live, profile, states, notice]);

  function fitAll(): void {
    const bounds = boundsOfPlaces(states, slots);
    changeParams({ follow: '' });
    if (bounds) map.fitBounds(bounds, FIT_OPTIONS);
  }

  return (
    <>
      <CarsLayer
        places={states}
        slots={slots}
        headingOf={(slot) => states.valueOf(slot, 'heading')}
        marksOf={live.marksOf}
        selectedSlot={selected?.slot}
        onSelect={(slot, place) =>
          onSelect(
            rows.find((car) => car.slot === slot),
            place,
          )
        }
      />
      <MapOverlay corner="top-right" bare>
        <div className={controls.group}>
          <IconButton icon={Maximize} label={t('fleet.map.fit')} onClick={fitAll} />
          <IconButton
            icon={Shapes}
            label={t(showsAreas ? 'fleet.map.hideAreas' : 'fleet.map.showAreas')}
            onClick={() => changeParams({ areas: showsAreas ? 'off' : '' })}
          />
        </div>
      </MapOverlay>
      <MapOverlay corner="bottom-left">
        <div className={styles.note}>
          <p>{t('fleet.map.shown', { count: counts.shown })}</p>
          {counts.closed > 0 && <p>{t('fleet.map.closed', { count: counts.closed })}</p>}
          {counts.unplaced > 0 && isCounted && <p>{t('fleet.map.unplaced', { count: counts.unplaced })}</p>}
        </div>
      </MapOverlay>
    </>
  );
}
