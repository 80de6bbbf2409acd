import { RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { sampleCount } from '#domain/geo/trackSamples';
import { Button } from '#ui/kit/Button';
import { ErrorText } from '#ui/kit/ErrorText';
import { useT } from '#ui/kit/i18n/wording';
import { Progress } from '#ui/kit/Progress';
import { Notice } from './Notice';
import { type TrackFigures, TrackSummary } from './TrackSummary';
import type { TrackResult } from './useTrack';

/** The track's figures, or why there are none. */
export function TrackStatus({ result, figures }: { result: TrackResult; figures?: TrackFigures }): ReactNode {
  const t = useT();
  const { track, failure, isCancelled, pointCount, skipped, progress, cancel, reload } = result;
  const again = (
    <Button data-failed-read={failure && true} size="sm" icon={RotateCw} onClick={reload}>
      {t(failure ? 'kit.state.retry' : 'track.loadAgain')}
    </Button>
  );

  if (failure) {
    return (
      <Notice failed title={t('track.failed')} action={again}>
        <ErrorText code={failure.code} />
      </Notice>
    );
  }
  if (isCancelled) return <Notice title={t('track.cancelled')} action={again} />;
  if (!track) {
    return <Progress label={t('track.loading', { count: pointCount })} value={progress} onCancel={cancel} />;
  }
  if (sampleCount(track.samples) + track.hiddenCount + skipped === 0) {
    return <Notice title={t('track.empty')}>{t('error.ECarPointNotFound')}</Notice>;
  }
  return <TrackSummary track={track} unreadableCount={skipped} figures={figures} />;
}
