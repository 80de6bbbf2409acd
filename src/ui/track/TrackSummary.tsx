import type { ReactNode } from 'react';
import type { PreparedTrack } from '#domain/geo/trackPrepared';
import { useT } from '#ui/i18n/useT';
import { Stat } from '#ui/kit/Stat';
import css from './figures.module.css';

interface Props {
  track: PreparedTrack;
  /** Points of the reply that could not be decoded. They count as hidden. */
  unreadableCount: number;
}

export function TrackSummary({ track, unreadableCount }: Props): ReactNode {
  const t = useT();
  const hidden = track.hiddenCount + unreadableCount;
  return (
    <div className={css.stats}>
      <Stat label={t('track.distance')} value={track.distanceMeters / 1000} unit="km" digits={1} />
      <Stat label={t('track.topSpeed')} value={track.topSpeed} unit="kmh" digits={0} />
      <Stat label={t('track.stops')} value={track.stops.length} />
      <Stat
        label={t('track.points')}
        value={track.samples.length}
        note={hidden > 0 && t('track.hidden', { count: hidden })}
      />
    </div>
  );
}
