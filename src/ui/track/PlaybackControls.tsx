import { Navigation, Pause, Play, SkipBack, SkipForward } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Car } from '#api/entities/car';
import { useT } from '#ui/i18n/useT';
import { IconButton } from '#ui/kit/IconButton';
import { Segmented } from '#ui/kit/Segmented';
import { ExportMenu } from './ExportMenu';
import { RATES } from './playback';
import css from './TrackViewer.module.css';
import { usePlayback } from './usePlayback';
import type { Scene } from './useTrack';

export function PlaybackControls({ car, scene }: { car: Car; scene: Scene }): ReactNode {
  const t = useT();
  const { playback, landmarks } = scene;
  const isPlaying = usePlayback(playback, (state) => state.isPlaying);
  const rate = usePlayback(playback, (state) => state.rate);
  const follows = usePlayback(playback, (state) => state.follows);

  function skip(direction: 'previous' | 'next'): void {
    const { time: now = playback.span.start } = playback.get();
    // While playing, the landmark just left is already behind, and "previous" would never get past it.
    const grace = isPlaying ? (rate ?? 0) : 0;
    const target =
      direction === 'next'
        ? landmarks.find(({ time }) => time > now)
        : landmarks.findLast(({ time }) => time < now - grace);
    playback.seek(target?.time ?? (direction === 'next' ? playback.span.stop : playback.span.start));
  }

  return (
    <div className={css.controls}>
      <div className={css.buttons}>
        <IconButton size="sm" icon={SkipBack} label={t('track.previous')} onClick={() => skip('previous')} />
        <IconButton
          variant="primary"
          icon={isPlaying ? Pause : Play}
          label={t(isPlaying ? 'track.pause' : 'track.play')}
          onClick={playback.toggle}
        />
        <IconButton size="sm" icon={SkipForward} label={t('track.next')} onClick={() => skip('next')} />
      </div>
      <Segmented
        size="sm"
        label={t('track.rate')}
        value={String(rate)}
        onChange={(value) => playback.adjust({ rate: Number(value) })}
        options={RATES.map((value) => ({ value: String(value), label: `×${value}` }))}
      />
      <div className={css.buttons}>
        <IconButton
          size="sm"
          icon={Navigation}
          label={t('track.follow')}
          aria-pressed={follows}
          onClick={() => playback.adjust({ follows: !follows })}
        />
        <ExportMenu car={car} scene={scene} />
      </div>
    </div>
  );
}
