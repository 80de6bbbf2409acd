import { useMemo } from 'react';
import { type CleanTrack, cleanTrack } from '#domain/geo/track';
import { TRACK_KEYS, trackSamples } from '#domain/geo/trackSamples';
import type { Period } from '#domain/period';
import { type HistoryResult, useHistory } from '#ui/hooks/useHistory';

export interface TrackResult extends HistoryResult {
  /** Absent until the last page is in. */
  track: CleanTrack | undefined;
}

/** A car's track for a period, without its impossible points. Without a period nothing is loaded. */
export function useTrack(car: string, period: Period | undefined): TrackResult {
  const loading = useHistory(car, TRACK_KEYS, period);
  const { history } = loading;
  const track = useMemo(() => history && cleanTrack(trackSamples(history)), [history]);
  return { ...loading, track };
}
