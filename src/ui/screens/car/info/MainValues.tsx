import type { ReactNode } from 'react';
import { isOnline } from '#domain/state/carState';
import { meaningOf } from '#domain/state/codes';
import { LiveQuantity } from '#ui/cars/LiveQuantity';
import { Age } from '#ui/common/Age';
import { useCarState } from '#ui/hooks/useCarState';
import { useLabel } from '#ui/i18n/useLabel';
import { useT } from '#ui/i18n/useT';
import { Stat } from '#ui/kit/Stat';
import styles from './InfoTab.module.css';

const QUANTITIES = [
  ['speed', 'cars.column.speed'],
  ['fuel_percent', 'cars.column.fuel'],
  ['battery_voltage', 'cars.column.battery'],
  ['mileage', 'cars.column.mileage'],
] as const;
const KEYS = ['online', 'central_lock', ...QUANTITIES.map(([key]) => key)] as const;

export function MainValues({ uuid }: { uuid: string }): ReactNode {
  const t = useT();
  const label = useLabel();
  const { state } = useCarState(uuid, KEYS);
  const [lock] = meaningOf('lock', state.get('central_lock')?.value ?? '') ?? [];
  const ageOf = (key: string): ReactNode => {
    const sample = state.get(key);
    return sample && <Age at={sample.at} />;
  };
  return (
    <div className={styles.values}>
      <Stat
        label={t('car.locks')}
        value={lock && label('command.evidence.central_lock.', lock)}
        stale={!isOnline(state)}
        note={ageOf('central_lock')}
      />
      {QUANTITIES.map(([key, name]) => (
        <Stat key={key} label={t(name)} value={<LiveQuantity state={state} name={key} />} note={ageOf(key)} />
      ))}
    </div>
  );
}
