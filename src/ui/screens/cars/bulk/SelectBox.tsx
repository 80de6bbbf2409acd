import { type ReactNode, use } from 'react';
import type { FleetRow } from '#streams/fleet';
import { carName } from '#ui/cars/carName';
import { useT } from '#ui/i18n/useT';
import styles from '../Cars.module.css';
import { SelectionContext } from './selection';

export function SelectBox({ car }: { car: FleetRow }): ReactNode {
  const t = useT();
  const { uuids, set } = use(SelectionContext);

  function toggle(): void {
    const next = new Set(uuids);
    if (!next.delete(car.uuid)) next.add(car.uuid);
    set(next);
  }

  return (
    <label className={styles.selectBox}>
      <input
        type="checkbox"
        aria-label={t('fleet.select', { name: carName(car) })}
        checked={uuids.has(car.uuid)}
        onChange={toggle}
      />
    </label>
  );
}
