import type { ReactNode } from 'react';
import { HOUR_S } from '#domain/constants';
import { periodAt, placeAt, reportedAt } from '#domain/geo/trackPlayback';
import { sampleCount } from '#domain/geo/trackSamples';
import { checkPeriod, type Period } from '#domain/period';
import { useStateText } from '#ui/entities/car/useStateText';
import { ErrorText } from '#ui/kit/ErrorText';
import { useStore } from '#ui/kit/hooks/useConsole';
import { useFormat, useT } from '#ui/kit/i18n/wording';
import { OrMissing } from '#ui/kit/Quantity';
import { useLandmarkName } from './landmarks';
import css from './TrackViewer.module.css';
import { useHistory } from './useHistory';
import type { Scene } from './useTrack';

const KEYS = ['engine_revs', 'gear', 'fuel_level'] as const;
/** These keys double the load, so on a longer track they wait until playback is used. */
const SHORT_TRACK_POINTS = 5000;

/** A car reports a value when it changes, and the gear is chosen before the first point of a track. */
function withLeadIn({ start, stop }: Period): Period {
  return checkPeriod({ start: start - HOUR_S, stop: stop + 1 }).period ?? { start, stop };
}

function Value({ label, children }: { label: string; children: string | undefined }): ReactNode {
  return (
    <div>
      <dt title={label}>{label}</dt>
      <dd>
        <OrMissing>{children}</OrMissing>
      </dd>
    </div>
  );
}

/** What the car was doing at the playhead. */
export function MomentValues({ car, scene }: { car: string; scene: Scene }): ReactNode {
  const t = useT();
  const format = useFormat();
  const stateText = useStateText();
  const nameOf = useLandmarkName();
  const { track, playback, landmarks } = scene;
  const { time: picked, isPlaying, rate } = useStore(playback);
  const time = picked ?? playback.span.start;
  const isWanted = picked !== undefined || sampleCount(track.samples) <= SHORT_TRACK_POINTS;
  const details = useHistory(car, KEYS, isWanted ? withLeadIn(playback.span) : undefined);

  function situation(): string {
    // In playback a landmark stays named for a second, long enough to be read.
    const since = time - (isPlaying ? (rate ?? playback.defaultRate) : 0);
    const here = landmarks.filter((landmark) => landmark.time <= time && landmark.time >= since);
    if (here.length > 0) return here.map(nameOf).join(', ');
    const standing = periodAt(track.stops, time);
    if (standing) return t('track.stop', { duration: format.duration(standing.stop - standing.start) });
    return t(periodAt(track.gaps, time) ? 'track.gap' : 'track.moving');
  }

  return (
    <>
      <dl className={css.values}>
        <Value label={situation()}>{format.dateTime(time, 'second')}</Value>
        <Value label={t('track.live.speed')}>
          {stateText.value('speed', reportedAt(track.speeds, time))}
        </Value>
        <Value label={t('track.travelled')}>
          {format.quantity((placeAt(track, time)?.meters ?? 0) / 1000, 'km', 1)}
        </Value>
        {KEYS.map((key) => (
          <Value key={key} label={t(`track.value.${key}`)}>
            {stateText.value(key, reportedAt(details.history?.get(key), time))}
          </Value>
        ))}
      </dl>
      {details.failure && (
        <p role="alert" className={css.failure}>
          {t('track.valuesFailed')} <ErrorText code={details.failure.code} />
        </p>
      )}
    </>
  );
}
