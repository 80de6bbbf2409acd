import type { ReactNode } from 'react';
import { type Activity, activityOf, type CarState, lastSeenAt } from '#domain/state/carState';
import { Age } from '#ui/common/Age';
import { useT } from '#ui/i18n/useT';
import { Status } from '#ui/kit/Status';
import type { Tone } from '#ui/kit/tone';

const TONES: Record<Activity, Tone> = {
  driving: 'accent',
  parked: 'ok',
  offline: 'neutral',
  neverSeen: 'neutral',
};

export function ActivityStatus({ state }: { state: CarState }): ReactNode {
  const t = useT();
  const activity = activityOf(state);
  const seenAt = lastSeenAt(state);
  return (
    <Status tone={TONES[activity]} age={seenAt ? <Age at={seenAt} /> : undefined}>
      {t(`activity.${activity}`)}
    </Status>
  );
}
