import type { Column } from '#api/historyPage';
import { packTrack } from '#domain/geo/trackPacked';
import { prepareTrack } from '#domain/geo/trackPrepared';
import { finish } from '#domain/slices';

addEventListener('message', ({ data }: MessageEvent<Column[]>) => {
  const history = new Map(
    data.map(({ key, times, values }) => [key, { times: [...times], values: [...values] }]),
  );
  const packed = packTrack(finish(prepareTrack(history)));
  const arrays = [packed.cells, packed.travelled, packed.line.xs, packed.line.ys];
  postMessage(packed, { transfer: arrays.map(({ buffer }) => buffer) });
});
