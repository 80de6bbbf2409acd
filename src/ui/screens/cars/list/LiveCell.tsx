import { type ReactNode, useMemo, useSyncExternalStore } from 'react';
import { type CarState, STATUS_KEYS } from '#domain/state/carState';
import type { StateKey } from '#domain/state/keys';
import type { FleetRow } from '#streams/fleet';
import { useCarState } from '#ui/entities/car/useCarState';
import { useAccess } from '#ui/kit/hooks/useAccess';
import { useConsole } from '#ui/kit/hooks/useConsole';
import { Missing } from '#ui/kit/Quantity';
import { useFleetWatch } from './useFleetWatch';

const LIST_KEYS: readonly StateKey[] = [
  ...STATUS_KEYS,
  'fuel_percent',
  'mileage',
  'battery_voltage',
  'latitude',
  'longitude',
];

interface Props {
  car: FleetRow;
  children: (state: CarState) => ReactNode;
}

/** The read of a large fleet may take long to reach a row, so until then the row asks for itself. */
function UnreadCell({ car, children }: Props): ReactNode {
  const maySee = useAccess(car.rights).may('seeState');
  const { state, isRead } = useCarState(car.uuid, maySee ? LIST_KEYS : undefined);
  return maySee && (isRead || state.size > 0) ? children(state) : <Missing />;
}

/** A cell that follows its car. */
export function LiveCell({ car, children }: Props): ReactNode {
  const { states, subscribeRow } = useFleetWatch();
  const { serverTime } = useConsole().core;
  const { slot } = car;
  const version = useSyncExternalStore(subscribeRow, () =>
    states.marks[slot] ? states.versions[slot] : undefined,
  );
  const state = useMemo(
    () => (version === undefined ? undefined : states.copyOf(slot, serverTime.now())),
    [states, serverTime, slot, version],
  );
  return state ? children(state) : <UnreadCell car={car}>{children}</UnreadCell>;
}
