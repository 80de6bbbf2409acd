import { packTrack } from '#domain/geo/trackPacked';
import { prepareTrack } from '#domain/geo/trackPrepared';
import type { History } from '#domain/series';
import { finish } from '#domain/slices';

addEventListener('message', ({ data }: MessageEvent<History>) => {
  const packed = packTrack(finish(prepareTrack(data)));
  const arrays = [packed.cells, packed.travelled, packed.line.xs, packed.line.ys];
  postMessage(packed, { transfer: arrays.map(({ buffer }) => buffer) });
});
