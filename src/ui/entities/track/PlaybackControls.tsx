import { Clock, Download, Navigation, Pause, Play, SkipBack, SkipForward } from 'lucide-react';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { Car } from '#api/entities/car';
import { carName } from '#domain/carName';
import { writeGeoJson, writeGpx } from '#domain/geo/trackExport';
import { unpackSamples } from '#domain/geo/trackSamples';
import { findMoment } from '#domain/typedMoment';
import { Button, IconButton } from '#ui/kit/Button';
import { useFormat, useT } from '#ui/kit/i18n/wording';
import { Stack } from '#ui/kit/layout';
import { Menu } from '#ui/kit/Menu';
import { Modal } from '#ui/kit/Modal';
import { runInSlices } from '#ui/kit/runInSlices';
import { saveFile } from '#ui/kit/saveFile';
import { Segmented } from '#ui/kit/Segmented';
import { TextField } from '#ui/kit/TextField';
import { type Playback, RATES, usePlayback } from './playback';
import css from './TrackViewer.module.css';
import type { Scene } from './useTrack';

const FORMATS = [
  { label: 'GPX', extension: 'gpx', type: 'application/gpx+xml', write: writeGpx },
  { label: 'GeoJSON', extension: 'geojson', type: 'application/geo+json', write: writeGeoJson },
];

function ExportMenu({ car, scene: { track, playback } }: { car: Car; scene: Scene }): ReactNode {
  const t = useT();
  const format = useFormat();

  async function save({ extension, type, write }: (typeof FORMATS)[number]): Promise<void> {
    const name = `${carName(car)}, ${format.dateTime(playback.span.start)}`;
    const stops = track.stops.map((stop) => ({
      ...stop,
      name: t('track.stop', { duration: format.duration(stop.stop - stop.start) }),
    }));
    const samples = (await runInSlices(unpackSamples(track.samples))) ?? [];
    const pieces = await runInSlices(write({ name, samples, stops }));
    saveFile(`${name}.${extension}`, new Blob(pieces, { type }));
  }

  const items = FORMATS.map((kind) => ({
    label: t('track.exportAs', { format: kind.label }),
    onSelect: () => void save(kind),
  }));
  return <Menu iconOnly size="sm" icon={Download} label={t('track.export')} items={items} />;
}

function GoToTime({ playback }: { playback: Playback }): ReactNode {
  const t = useT();
  const format = useFormat();
  const [typed, setTyped] = useState<{ text: string; problem?: 'unreadable' | 'outside' }>();
  const { span } = playback;

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const text = typed?.text ?? '';
    const time = findMoment(text, span, playback.get().time ?? span.stop);
    if (typeof time === 'string') return setTyped({ text, problem: time });
    playback.seek(time);
    playback.adjust({ follows: true });
    setTyped(undefined);
  }

  const dates = `${format.dateTime(span.start)} – ${format.dateTime(span.stop)}`;
  return (
    <>
      <IconButton size="sm" icon={Clock} label={t('track.goTo')} onClick={() => setTyped({ text: '' })} />
      <Modal open={typed !== undefined} size="sm" title={t('track.goTo')} onClose={() => setTyped(undefined)}>
        <form onSubmit={submit}>
          <Stack>
            <TextField
              name="moment"
              label={t('track.goTo.time')}
              hint={t('track.goTo.hint', { dates })}
              error={typed?.problem && t(`track.goTo.${typed.problem}`, { dates })}
              value={typed?.text ?? ''}
              onChange={(text) => setTyped({ text })}
            />
            <Button type="submit" variant="primary">
              {t('track.goTo.submit')}
            </Button>
          </Stack>
        </form>
      </Modal>
    </>
  );
}

export function PlaybackControls({ car, scene }: { car: Car; scene: Scene }): ReactNode {
  const t = useT();
  const { playback, landmarks } = scene;
  const isPlaying = usePlayback(playback, (state) => state.isPlaying);
  const rate = usePlayback(playback, (state) => state.rate) ?? playback.defaultRate;
  const follows = usePlayback(playback, (state) => state.follows);

  function skip(direction: 'previous' | 'next'): void {
    const { time: now = playback.span.start } = playback.get();
    // While playing, the landmark just left is already behind, and "previous" would never get past it.
    const grace = isPlaying ? rate : 0;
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
        <GoToTime playback={playback} />
        <ExportMenu car={car} scene={scene} />
      </div>
    </div>
  );
}
