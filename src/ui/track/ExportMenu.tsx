import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Car } from '#api/entities/car';
import { writeGeoJson, writeGpx } from '#domain/geo/trackExport';
import { carName } from '#ui/cars/carName';
import { runInSlices } from '#ui/common/runInSlices';
import { saveFile } from '#ui/common/saveFile';
import { useFormat } from '#ui/i18n/useFormat';
import { useT } from '#ui/i18n/useT';
import { Menu } from '#ui/kit/Menu';
import type { Scene } from './useTrack';

const FORMATS = [
  { label: 'GPX', extension: 'gpx', type: 'application/gpx+xml', write: writeGpx },
  { label: 'GeoJSON', extension: 'geojson', type: 'application/geo+json', write: writeGeoJson },
];

export function ExportMenu({ car, scene: { track, playback } }: { car: Car; scene: Scene }): ReactNode {
  const t = useT();
  const format = useFormat();

  async function save({ extension, type, write }: (typeof FORMATS)[number]): Promise<void> {
    const name = `${carName(car)}, ${format.dateTime(playback.span.start)}`;
    const stops = track.stops.map((stop) => ({
      ...stop,
      name: t('track.stop', { duration: format.duration(stop.stop - stop.start) }),
    }));
    const pieces = await runInSlices(write({ name, samples: track.samples, stops }));
    saveFile(`${name}.${extension}`, new Blob(pieces, { type }));
  }

  const items = FORMATS.map((kind) => ({
    label: t('track.exportAs', { format: kind.label }),
    onSelect: () => void save(kind),
  }));
  return <Menu iconOnly size="sm" icon={Download} label={t('track.export')} items={items} />;
}
